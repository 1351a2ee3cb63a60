//! Where a census's objects are, and stopping an analysis.

use petri_life::{Board, Document, Rule};

use crate::requested_stop;

fn r_pentomino() -> Board {
    Document::built_in("r-pentomino").unwrap().board
}

#[test]
fn the_objects_in_their_places_make_up_the_board_that_was_counted() {
    let census = r_pentomino().census(100_000).unwrap();
    assert_eq!(*census.board(), r_pentomino().advanced(1103).unwrap());
    let mut rest = census.board().clone();
    for object in census.places() {
        let cells = object.cells.iter().map(|&point| (point, 1));
        let alone = Board::from_cells(cells, Rule::default()).unwrap();
        assert_eq!(alone.bounds(), Some(object.bounds));
        let identity = alone.identify(10).unwrap();
        assert_eq!(identity.apgcode(), census.objects()[object.kind].apgcode());
        assert_eq!(identity.displacement(), Some(object.displacement));
        rest = rest.symmetric_difference(&alone).unwrap();
    }
    assert_eq!(rest.bounds(), None);
}

#[test]
fn an_analysis_can_be_stopped() {
    let stop = requested_stop();
    assert!(
        r_pentomino()
            .census_until(100_000, &stop)
            .unwrap()
            .is_none()
    );
    assert!(
        r_pentomino()
            .identify_until(10_000, &stop)
            .unwrap()
            .is_none()
    );
}

#[test]
fn a_board_at_the_last_generation_is_counted_or_refused() {
    let last = r_pentomino().with_generation(u128::MAX);
    match last.census(100_000) {
        Ok(census) => assert_eq!(*census.board(), last),
        Err(error) => assert!(
            error.to_string().contains("generation would pass"),
            "{error}"
        ),
    }
}
