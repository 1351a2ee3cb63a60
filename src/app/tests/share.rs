//! Links: copying one, and opening it in another window.

use super::{Petri, built_in};
use crate::app::Launch;
use crate::app::base::{Clipboard, Sessions};
use crate::app::editing::EditCommand;
use crate::app::share::{PageAddress, ShareCommand};
use crate::app::view::ViewCommand;
use crate::board::Board;
use crate::link::Link;
use crate::session::Playback;
use crate::testing::soup;

fn copied(petri: &mut Petri, command: ShareCommand) -> Option<String> {
    petri.send(command);
    petri
        .app
        .world_mut()
        .resource_mut::<Clipboard>()
        .outgoing
        .take()
}

#[test]
fn a_link_opens_on_the_same_board_and_view_whether_it_is_given_or_pasted() {
    let mut sender = Petri::with(&soup(20, 20, 1, "B36/S23:T64,64").advanced(7).unwrap());
    sender.send(ViewCommand::Pan([100.0, 50.0]));
    let link = copied(&mut sender, ShareCommand::CopyLink).unwrap();

    let mut launch = Launch::default();
    launch.open_link(Link::read(&link).unwrap());
    let given = Petri::launch(launch, None);
    let mut pasted = Petri::with(&Board::default());
    pasted.send(EditCommand::PasteText(link));

    let sent_view = sender.session().camera.view;
    for receiver in [given, pasted] {
        assert_eq!(receiver.board(), sender.board());
        assert_eq!(receiver.session().playback(), Playback::Paused);
        let view = receiver.session().camera.view;
        let [x, y] = view.pixels_of(sent_view.center);
        let [sent_x, sent_y] = sent_view.pixels_of(sent_view.center);
        assert!((x - sent_x).hypot(y - sent_y) < 0.5, "{view:?}");
        assert!((view.zoom - sent_view.zoom).abs() < 0.002, "{view:?}");
    }
}

#[test]
fn a_pasted_link_opens_beside_a_board_and_runs_if_it_says_so() {
    let mut petri = Petri::with(&built_in("acorn"));
    petri.send(EditCommand::PasteText("#pattern=block&run".to_owned()));
    assert_eq!(petri.session().title(), "Block");
    assert_eq!(petri.session().playback(), Playback::Running);
    let first_tab = petri.get::<Sessions>().iter().next().unwrap();
    assert_eq!(first_tab.board(), &built_in("acorn"));
}

#[test]
fn a_damaged_link_and_a_board_too_large_for_one_change_nothing() {
    let board = soup(1000, 1000, 1, "Life");
    let mut petri = Petri::with(&board);
    petri.send(EditCommand::PasteText(
        "https://example.org/#v=1&board=H4sI".to_owned(),
    ));
    assert!(petri.notices().contains("damaged or cut short"));
    assert_eq!(copied(&mut petri, ShareCommand::CopyLink), None);
    assert!(petri.notices().contains("too large for a link"));
    assert_eq!((petri.board(), petri.get::<Sessions>().count()), (board, 1));
}

#[test]
fn embed_code_needs_the_address_of_a_page() {
    let mut petri = Petri::with(&built_in("glider"));
    assert_eq!(copied(&mut petri, ShareCommand::CopyEmbedCode), None);
    assert!(petri.notices().contains("PETRI_PAGE"));

    let address = PageAddress(Some("https://example.org/".to_owned()));
    petri.app.insert_resource(address);
    let code = copied(&mut petri, ShareCommand::CopyEmbedCode).unwrap();
    assert!(code.starts_with("<iframe src=\"https://example.org/#v=1&amp;"));
    assert!(code.contains("&amp;embed&amp;board="), "{code}");
}
