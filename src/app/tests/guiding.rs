//! What helps the user along: the timeline's controls, finding the way, reading, folders and the tour.

use std::fs;
use std::time::Instant;

use bevy_egui::egui::{Event, Key, Modifiers, pos2};
use egui_kittest::kittest::Queryable as _;

use super::overlay::Window;
use super::{Petri, built_in};
use crate::app::Launch;
use crate::app::appearance::UseOwnColors;
use crate::app::base::{Sessions, Settings};
use crate::app::editing::EditCommand;
use crate::app::files::Autosaving;
use crate::app::library::{Browser, FolderTyped};
use crate::app::playback::{GoTo, PlaybackCommand, TimelineCommand, ToggleRestartWhenSettled};
use crate::app::tour::TOUR;
use crate::app::view::ViewCommand;
use crate::app::why::{Phase, Why};
use crate::board::{Board, Document, Soup};
use crate::cells::CellColors;
use crate::comments::Comments;
use crate::geometry::{Point, Rect};
use crate::picture::OwnColors;
use crate::session::{Opening, Speed};
use crate::slices::finish;

impl Window {
    pub fn shows(&self, label: &str) -> bool {
        self.harness.query_all_by_label_contains(label).count() > 0
    }

    pub fn wait_for(&mut self, label: &str) {
        let began = Instant::now();
        while !self.shows(label) {
            assert!(began.elapsed().as_secs() < 120, "{label} never came");
            self.harness.step();
        }
        self.harness.run_steps(3);
    }
}

#[test]
fn an_edit_is_marked_announced_and_can_be_forgotten() {
    let start = built_in("glider");
    let mut window = Window::with(&start);
    assert!(!window.shows("Edits"));
    window.send(GoTo(60));
    let edited = window.harness.state_mut().draw();
    window.click("Reset");
    assert!(window.shows("A run will replay your edit at generation 60"));
    window.click("Edit at generation 60");
    assert_eq!(window.petri().board(), edited);
    assert!(window.shows("Replayed your edit at generation 60."));

    window.click("Reset");
    window.click("Edits");
    window.click("Forget later edits");
    window.send(GoTo(60));
    assert_eq!(window.petri().board(), start.advanced(60).unwrap());
}

#[test]
fn a_new_generation_0_is_where_reset_goes_after_a_relaunch() {
    let folder = tempfile::tempdir().unwrap();
    let mut petri = Petri::storing_in(folder.path());
    petri.draw();
    petri.send(GoTo(3));
    let cells = petri.board().pattern().clone();
    petri.send(TimelineCommand::MakeGenerationZero);
    petri.send(GoTo(2));
    petri.until(|petri| !petri.get::<Autosaving>().is_pending());

    let mut petri = Petri::relaunch(folder.path());
    petri.send(PlaybackCommand::Reset);
    assert_eq!(petri.board(), Board::default().with_pattern(cells).unwrap());
}

#[test]
fn steps_of_any_size_go_both_ways_and_a_jump_can_count_from_here() {
    let start = built_in("gosper gun");
    let mut window = Window::with(&start);
    window.press(Modifiers::NONE, Key::PageDown);
    window.harness.event(Event::Text("30".to_owned()));
    window.press(Modifiers::NONE, Key::Enter);
    for _ in 0..3 {
        window.press(Modifiers::NONE, Key::PageDown);
    }
    window.click("Step back by N");
    assert_eq!(window.petri().board(), start.advanced(60).unwrap());
    window.click("Go to generation…");
    window.fill("Generation to go to", "+1000");
    assert_eq!(window.petri().board(), start.advanced(1060).unwrap());
}

#[test]
fn a_settled_pattern_runs_again_and_a_settled_soup_makes_way_for_another() {
    let small = Soup {
        width: 6,
        height: 6,
        seed: 1,
        ..Soup::default()
    };
    let soup = finish(Opening::soup(small, Default::default()))
        .unwrap()
        .document;
    for (document, is_soup) in [(built_in("diehard").into(), false), (soup, true)] {
        let launch = Launch {
            document: Some(document),
            ..Launch::default()
        };
        let mut petri = Petri::launch(launch, None);
        let first = petri.session().board_id();
        petri.send(GoTo(5000));
        petri.queue(ToggleRestartWhenSettled);
        petri.queue(PlaybackCommand::SetSpeed(Speed::Rate(1)));
        petri.send(PlaybackCommand::ToggleRun);
        petri.until(|petri| petri.board().generation() < 5000);
        assert!(petri.session().is_running());
        assert_eq!(petri.session().board_id() != first, is_soup);
    }
}

#[test]
fn an_arrow_points_back_from_a_distant_position() {
    let mut window = Window::with(&built_in("block"));
    assert!(!window.shows("To the pattern"));
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::G);
    window.fill("Position to go to", "2^70, -5");
    let camera = &window.petri().session().camera;
    assert!(camera.visible().contains(Point::new(1 << 70, -5)));
    let arrow = window.harness.get_by_label("To the pattern").rect();
    assert!(arrow.right() < 400.0 && (300.0..500.0).contains(&arrow.top()));

    window.click("To the pattern");
    let camera = &window.petri().session().camera;
    assert!(camera.visible().contains(Point::default()));
    assert!(!window.shows("To the pattern"));
}

#[test]
fn shift_f_fits_the_selection_and_f_the_pattern() {
    let mut window = Window::with(&built_in("block"));
    let selection = Rect::new(1000, 1000, 200, 100);
    let session = window.harness.state_mut().session_mut();
    session.select(Some(selection));
    window.press(Modifiers::SHIFT, Key::F);
    let visible = window.petri().session().camera.visible();
    assert!(visible.encloses(selection) && visible.width < 700);
    window.press(Modifiers::NONE, Key::F);
    assert!(
        !window
            .petri()
            .session()
            .camera
            .visible()
            .overlaps(selection)
    );
}

#[test]
fn a_script_is_kept_out_of_the_prose_and_its_label_stays_put_through_an_edit() {
    let text = format!(
        "#CXRLE Pos=-7,20\n#C [[ LABEL 2 -3 8 \"here\" ]]\n{}#C The end.\nx = 3, y = 1\n3o!",
        "#C A remark.\n".repeat(12)
    );
    let (document, _) = Document::parse(text).unwrap();
    let mut window = Window::with(&Board::default());
    let session = window.harness.state_mut().session_mut();
    session.open(document.clone().into());
    window.send(EditCommand::BeginStroke(Point::new(-50, -50)));
    window.send(EditCommand::EndStroke);
    let session = window.petri().session();
    let labels = Comments::new(&session.document().comments).labels;
    assert_eq!(session.cell_of(&labels[0]), Some(Point::new(-5, 17)));

    assert!(window.shows("A remark.") && !window.shows("LABEL"));
    window.click("Read comments…");
    assert!(window.shows("The end.") && !window.shows("LABEL"));
    window.click("LifeViewer script");
    assert!(window.shows("[[ LABEL 2 -3 8 \"here\" ]]"));
}

#[test]
fn a_folder_is_browsed_and_remembered_and_its_files_open() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("ships")).unwrap();
    let glider = Document::from(built_in("glider"));
    glider.save(root.path().join("ships/mine.rle")).unwrap();
    let lwss = Document::from(built_in("lwss"));
    lwss.save(root.path().join("ships/theirs.rle")).unwrap();

    let mut window = Window::with(&Board::default());
    window.click("Library");
    assert!(window.shows("START HERE"));
    window.send(FolderTyped(root.path().join("missing")));
    window.wait_for("missing");
    assert_eq!(window.petri().get::<Settings>().library_folder, None);

    window.send(FolderTyped(root.path().to_owned()));
    window.wait_for("ships");
    window.click("ships");
    window.click("mine.rle");
    assert_eq!(window.petri().board(), glider.board);
    window.harness.state_mut().until(|petri| {
        let mut previews = petri.get::<Browser>().previews.values();
        previews.any(|preview| preview.is_ok())
    });
    let settings = window.petri().get::<Settings>();
    assert_eq!(settings.library_folder.as_deref(), Some(root.path()));

    window.fill("Search", "nothing of that name");
    assert_eq!(window.petri().board(), glider.board);
    window.fill("Search", "theirs");
    assert_eq!(window.petri().board(), lwss.board);
}

#[test]
fn the_tour_runs_in_a_tab_of_its_own_and_leaves_the_board_alone() {
    let own = built_in("acorn");
    let mut window = Window::with(&own);
    window.click("Take the tour");
    assert_eq!(window.petri().get::<Why>().phase, Some(Phase::Count));
    for step in &TOUR[1..] {
        window.click("Next");
        assert!(window.petri().session().title().ends_with(step.title));
    }
    window.click("Finish");
    assert!(!window.shows("Finish") && window.petri().session().is_running());
    assert_eq!(window.petri().get::<Why>().phase, None);
    let tabs = window.petri().get::<Sessions>();
    assert_eq!(tabs.count(), 2);
    assert_eq!(*tabs.iter().next().unwrap().board(), own);
}

#[test]
fn full_screen_hides_the_controls_until_the_pointer_asks_for_them() {
    let mut window = Window::with(&built_in("block"));
    window.press(Modifiers::NONE, Key::F11);
    assert!(!window.shows("Randomize") && !window.shows("Run or pause"));
    window.harness.hover_at(pos2(100.0, 798.0));
    window.send(ViewCommand::Fit);
    assert!(!window.shows("Randomize") && window.shows("Run or pause"));
    window.press(Modifiers::NONE, Key::Escape);
    assert!(window.shows("Randomize"));
}

#[test]
fn own_colours_reach_the_sprites() {
    let mut petri = Petri::with(&built_in("block"));
    petri.send(UseOwnColors(OwnColors {
        live: [255, 0, 0],
        dead: [0, 0, 255],
        trail: [0, 255, 0],
    }));
    let colors = petri.get::<CellColors>();
    let color = bevy::prelude::Color::srgb_u8;
    assert_eq!(colors.mature, color(255, 0, 0));
    assert_eq!(colors.background, color(0, 0, 255));
    assert_eq!(colors.trail, Some(color(0, 255, 0)));
}
