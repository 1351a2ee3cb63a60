//! The web page around Petri: the functions of the scripts in `assets/web/`, which document them.

use js_sys::Promise;
use js_sys::futures::JsFuture;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// Something that the user did to the page.
    pub type PageEvent;
    #[wasm_bindgen(method, getter)]
    pub fn kind(this: &PageEvent) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &PageEvent) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn names(this: &PageEvent) -> Vec<String>;
    #[wasm_bindgen(method, getter, js_name = isForNewTab)]
    pub fn is_for_new_tab(this: &PageEvent) -> bool;

    #[wasm_bindgen(js_name = takeEvent)]
    pub fn take_event() -> Option<PageEvent>;
    #[wasm_bindgen(js_name = onEvent)]
    pub fn on_event(wake: JsValue);
    #[wasm_bindgen(js_name = onLeaving)]
    pub fn on_leaving(store_now: JsValue);
    #[wasm_bindgen(js_name = nextTurn)]
    fn next_turn_promise() -> Promise;

    pub fn address() -> String;
    pub fn fragment() -> String;
    #[wasm_bindgen(js_name = wasLinkOpened)]
    pub fn was_link_opened() -> bool;
    #[wasm_bindgen(js_name = markLinkOpened)]
    pub fn mark_link_opened(fragment: &str);
    #[wasm_bindgen(js_name = forgetLink)]
    pub fn forget_link();
    #[wasm_bindgen(js_name = openWholePage)]
    pub fn open_whole_page();

    #[wasm_bindgen(js_name = chooseFiles)]
    pub fn choose_files(is_for_new_tab: bool);
    #[wasm_bindgen(js_name = writeClipboard)]
    pub fn write_clipboard(text: &str);
    #[wasm_bindgen(js_name = readClipboard)]
    pub fn read_clipboard(is_for_new_tab: bool);
    #[wasm_bindgen(js_name = setFullScreen)]
    pub fn set_full_screen(is_on: bool);
    #[wasm_bindgen(js_name = setTyping)]
    pub fn set_typing(is_typing: bool);
    #[wasm_bindgen(js_name = findTextFieldsWith)]
    pub fn find_text_fields_with(is_field_at: JsValue);
    #[wasm_bindgen(js_name = askToKeepStorage)]
    pub fn ask_to_keep_storage();
    #[wasm_bindgen(js_name = fetchFonts)]
    pub fn fetch_fonts(add: JsValue);
    #[wasm_bindgen(js_name = showStatus)]
    pub fn show_status(title: &str, status: &str, notices: &str);
    #[wasm_bindgen(js_name = showCrash)]
    pub fn show_crash(cause: &str);

    pub fn width() -> u32;
    pub fn height() -> u32;
    #[wasm_bindgen(js_name = isTouchScreen)]
    pub fn is_touch_screen() -> bool;
    #[wasm_bindgen(js_name = isMac)]
    pub fn is_mac() -> bool;
    #[wasm_bindgen(js_name = isSmallDevice)]
    pub fn is_small_device() -> bool;
    #[wasm_bindgen(js_name = describeError)]
    pub fn describe(error: &JsValue) -> String;
}

/// The page's files, for [`crate::disk`].
pub mod files {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./files.js")]
    extern "C" {
        #[wasm_bindgen(js_name = canStore)]
        pub fn can_store() -> bool;
        #[wasm_bindgen(catch)]
        pub fn stored(is_for_tab: bool, name: &str) -> Result<Option<String>, JsValue>;
        #[wasm_bindgen(catch)]
        pub fn store(is_for_tab: bool, name: &str, text: &str) -> Result<(), JsValue>;
        #[wasm_bindgen(catch, js_name = removeStored)]
        pub fn remove_stored(is_for_tab: bool, name: &str) -> Result<(), JsValue>;
        #[wasm_bindgen(js_name = storedNames)]
        pub fn stored_names(is_for_tab: bool) -> Vec<String>;
        #[wasm_bindgen(js_name = isLackOfRoom)]
        pub fn is_lack_of_room(error: &JsValue) -> bool;

        pub fn picked(name: &str) -> Option<Vec<u8>>;
        #[wasm_bindgen(js_name = isPicked)]
        pub fn is_picked(name: &str) -> bool;
        #[wasm_bindgen(catch)]
        pub fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue>;
    }
}

/// Waits until the browser has had a chance to take input and draw a frame.
pub async fn next_turn() {
    // This promise is never rejected.
    let _ = JsFuture::from(next_turn_promise()).await;
}
