use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;
use crate::analysis::try_settling;
use crate::board::SymmetryGroup;
use crate::engine::Stop;
use crate::slices;
use crate::testing::{rule, with_every_pause};

fn series(rule_text: &str, symmetry: &str, root: &str) -> Series {
    Series {
        rule: rule(rule_text),
        symmetry: symmetry.parse().unwrap(),
        root: root.to_owned(),
    }
}

fn life() -> Series {
    series("B3/S23", "C1", "k_petri")
}

/// Runs a search to its end.
fn finish(mut search: Search, threads: usize) -> Search {
    let outcome = search.run(threads, &Stop::default(), |_| {});
    assert_eq!(outcome, search.check_rule());
    search
}

fn searched(series: &Series, soups: Range<u64>, threads: usize) -> Findings {
    let count = Some(soups.end - soups.start);
    let search = Search::new(Findings::new(series.clone()), soups.start, count);
    finish(search, threads).findings()
}

fn json_of(findings: &Findings) -> Value {
    serde_json::to_value(findings).unwrap()
}

fn reopened(bytes: &[u8]) -> Result<Findings, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("results.json");
    std::fs::write(&path, bytes).unwrap();
    Findings::open(&path).map_err(|error| error.to_string())
}

/// For each apgcode, its count and every soup that has it; and the soups that do not settle.
type Sum = (BTreeMap<String, (u64, Vec<u64>)>, Vec<u64>);

fn sum_of_censuses(series: &Series, soups: Range<u64>) -> Sum {
    let (mut objects, mut unsettled) = Sum::default();
    for index in soups {
        let board = series.board(index).unwrap();
        let settling = slices::finish(try_settling(&board, 100_000, &mut |_| {})).unwrap();
        if !settling.census.is_settled() {
            unsettled.push(index);
            continue;
        }
        for kind in settling.census.kinds {
            let (count, samples) = objects.entry(kind.apgcode.unwrap()).or_default();
            *count += kind.count as u64;
            samples.push(index);
            samples.truncate(Find::MAX_SAMPLES);
        }
    }
    (objects, unsettled)
}

fn sum_of(findings: &Findings) -> Sum {
    let mut objects = BTreeMap::new();
    for (apgcode, find) in &findings.objects {
        objects.insert(apgcode.clone(), (find.count, find.samples.clone()));
    }
    let mut unsettled: Vec<u64> = findings.unsettled.values().flatten().copied().collect();
    unsettled.sort_unstable();
    (objects, unsettled)
}

fn runs() -> impl Strategy<Value = Vec<Range<u64>>> {
    let run = (0..60_u64, 0..12_u64).prop_map(|(start, length)| start..start + length);
    prop::collection::vec(run, 0..8)
}

fn sets_of(runs: &[Range<u64>]) -> (SoupSet, BTreeSet<u64>) {
    let mut set = SoupSet::default();
    for run in runs {
        set.insert(run.clone());
    }
    (set, runs.iter().cloned().flatten().collect())
}

fn members(set: &SoupSet) -> BTreeSet<u64> {
    assert!(set.runs().is_sorted_by(|a, b| a.end < b.start));
    assert!(set.runs().iter().all(|run| !run.is_empty()));
    (0..80).filter(|&index| set.contains(index)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_search_is_the_sum_of_its_soups_censuses_on_any_number_of_threads(
        rule in prop::sample::select(&["B3/S23", "B36/S125", "B3/S2-i34q", "B3678/S34678", "B2-a/S12"][..]),
        symmetry in prop::sample::select(&SymmetryGroup::ALL[..]),
        root in "[a-z_ é]{0,6}",
        first in 0..1_000_000_u64,
        threads in 1..=4_usize,
    ) {
        let series = series(rule, symmetry.name(), &root);
        let soups = first..first + 24;
        let findings = searched(&series, soups.clone(), threads);
        prop_assert_eq!(&findings.soups, &soups.clone().into());
        prop_assert_eq!(sum_of(&findings), sum_of_censuses(&series, soups));
    }

    #[test]
    fn sets_of_soups_agree_with_plain_sets(left in runs(), right in runs()) {
        let (left, plain_left) = sets_of(&left);
        let (right, plain_right) = sets_of(&right);
        prop_assert_eq!(left.len(), plain_left.len() as u64);
        prop_assert_eq!(members(&left.without(&right)), &plain_left - &plain_right);
        prop_assert_eq!(members(&left.shared_with(&right)), &plain_left & &plain_right);
        let mut both = left;
        both.add(&right);
        prop_assert_eq!(members(&both), &plain_left | &plain_right);
    }
}

#[test]
fn shards_add_up_in_any_order_to_one_run() {
    let whole = searched(&life(), 0..400, 1);
    let mut sum = searched(&life(), 300..400, 2);
    sum.add(searched(&life(), 0..7, 3));
    assert_eq!(sum.gaps().to_string(), "soups 7 to 299");
    sum.add(searched(&life(), 7..300, 4));
    assert_eq!(json_of(&sum), json_of(&whole));
}

#[test]
fn a_search_that_is_cut_short_has_no_holes_and_carries_on_to_the_same_result() {
    let search = Search::new(Findings::new(life()), 0, Some(3000));
    // One worker dawdles over its batch, so all that come after it must wait.
    let slow_batch = search.hand_out().unwrap();
    let mut worker = Worker::new(&search).unwrap();
    let mut work = Box::pin(worker.work());
    let mut run_slice = || {
        let stop = Stop::default().within(Duration::ZERO);
        assert!(slices::run_slice(work.as_mut(), &stop).is_pending());
    };
    for _ in 0..10_000 {
        run_slice();
    }
    assert_eq!(search.soups_run(), 0);
    search.hand_in(Findings::new(life()), slow_batch);
    while search.soups_run() == 0 {
        run_slice();
    }

    let saved = reopened(json_of(&search.findings()).to_string().as_bytes()).unwrap();
    assert_eq!(saved.soups, (0..search.soups_run()).into());
    assert_eq!(saved.gaps(), SoupSet::from(0..3000).without(&saved.soups));
    let resumed = finish(Search::new(saved, 0, Some(3000)), 2).findings();
    assert_eq!(json_of(&resumed), json_of(&searched(&life(), 0..3000, 2)));
}

#[test]
fn a_search_runs_again_the_soups_that_a_stopped_worker_had() {
    let mut search = Search::new(Findings::new(life()), 0, Some(200));
    search.hand_out().unwrap();
    slices::finish(Worker::new(&search).unwrap().work()).unwrap();
    assert_eq!(search.soups_run(), 0);
    search = finish(search, 2);
    assert_eq!(search.findings(), searched(&life(), 0..200, 1));
}

#[test]
fn a_soup_that_grows_for_ever_is_listed_and_its_objects_are_not_counted() {
    let series = series("B3/S23", "C1", "k_grow");
    let search = finish(Search::new(Findings::new(series), 2960, Some(1)), 1);
    let json = json_of(&search.findings());
    assert_eq!(json["objects"], json!([]));
    assert_eq!(json["unsettled"][0]["index"], 2960);
    let reason = json["unsettled"][0]["reason"].as_str().unwrap();
    assert!(reason.starts_with("grows for ever"), "{reason}");
    assert_eq!(search.findings().unsettled_soups(), [(2960, reason)]);
    assert!(matches!(
        search.take_news()[..],
        [News::Unsettled { index: 2960, .. }]
    ));
    assert_eq!(search.check_rule(), Ok(()));
}

#[test]
fn an_exploding_rule_is_given_up_after_the_same_soups_on_any_number_of_threads() {
    let seeds = || Findings::new(series("B2/S", "C1", "k_"));
    for threads in [1, 4] {
        let search = finish(Search::new(seeds(), 5, None), threads);
        assert_eq!(search.findings().soups, (5..25).into());
        let message = search.check_rule().unwrap_err().to_string();
        assert!(message.starts_with("B2/S is an exploding rule: 20 of the first 20"));
    }
    let insistent = finish(Search::new(seeds(), 0, Some(22)).without_trial(), 2);
    assert_eq!(insistent.findings().unsettled_count(), 22);
    assert_eq!(insistent.check_rule(), Ok(()));
}

#[test]
fn a_few_explosions_do_not_make_an_exploding_rule() {
    let search = finish(
        Search::new(Findings::new(series("B2/S", "C1", "k_")), 0, Some(3)),
        1,
    );
    assert_eq!(search.findings().unsettled_count(), 3);
    assert_eq!(search.check_rule(), Ok(()));
}

#[test]
fn only_kinds_that_come_late_are_news_and_each_comes_once() {
    let search = finish(Search::new(Findings::new(life()), 0, Some(2500)), 2);
    let mut announced = Vec::new();
    for news in search.take_news() {
        if let News::RareFind { apgcode, .. } = news {
            announced.push(apgcode);
        }
    }
    announced.sort();
    let mut late = search.findings().objects;
    late.retain(|_, find| find.samples[0] >= 1000);
    assert!(!late.is_empty());
    assert_eq!(announced, late.into_keys().collect::<Vec<_>>());
}

/// As version 1 writes them. This text must always open.
const VERSION_1: &str = r#"{"format":"petri-search","version":1,"rule":"B36/S23","symmetry":"D2_+1","root":"k_a","soups":30,
"ranges":[{"first":10,"soups":20},{"first":40,"soups":10}],"gaps":[{"first":30,"soups":10},{"first":50,"soups":5}],
"objects":[{"apgcode":"xs4_33","name":"block","count":70,"samples":[10,41],"period":1,"displacement":[0,0],"population":4},
{"apgcode":"xq4_153","name":null,"count":2,"samples":[17],"period":4,"displacement":[-1,1],"population":5}],
"unsettled":[{"index":12,"reason":"explodes","explodes":true},{"index":44,"reason":"grows for ever","explodes":false}]}"#;

#[test]
fn version_1_opens_whole_however_it_is_encoded() {
    let utf_16 = VERSION_1.encode_utf16().flat_map(u16::to_le_bytes);
    for bytes in [
        VERSION_1.as_bytes().to_vec(),
        format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n")).into_bytes(),
        [0xff, 0xfe].into_iter().chain(utf_16).collect(),
    ] {
        let written = json_of(&reopened(&bytes).unwrap());
        assert_eq!(written, serde_json::from_str::<Value>(VERSION_1).unwrap());
    }
}

#[test]
fn a_hexagonal_search_is_the_sum_of_its_soups_censuses_and_opens_again() {
    for symmetry in SymmetryGroup::for_rule(&rule("B2o/S2m34H")) {
        let series = series("B2o/S2m34H", symmetry.name(), "k_petri");
        let findings = searched(&series, 0..8, 1);
        assert_eq!(sum_of(&findings), sum_of_censuses(&series, 0..8));
        let json = json_of(&findings);
        assert_eq!(json["version"], 2);
        assert_eq!(
            reopened(json.to_string().as_bytes()).unwrap().series,
            series
        );
    }
}

#[test]
fn hexagonal_results_of_version_1_keep_the_soups_of_squares() {
    for (stored, meant) in [
        ("C1", "C1_square"),
        ("D4_x1", "D4_x1_square"),
        ("D8_1", "D8_1"),
    ] {
        let text = VERSION_1
            .replace("B36/S23", "B2o/S2m34H")
            .replace("D2_+1", stored);
        let findings = reopened(text.as_bytes()).unwrap();
        let on_squares = series("B3/S23", stored, "k_a").board(17).unwrap();
        let soup = findings.series.board(17).unwrap();
        assert_eq!(soup.pattern(), on_squares.pattern());
        let arguments = format!("--soup k_a17 --symmetry {meant} --rule B2o/S2m34H");
        assert_eq!(findings.series.arguments_for(17), arguments);
        let saved_again = json_of(&findings).to_string();
        assert_eq!(reopened(saved_again.as_bytes()).unwrap(), findings);
    }
}

#[test]
fn damaged_results_are_refused_with_the_cause() {
    for (good, bad, cause) in [
        (r#""version":1"#, r#""version":3"#, "a newer Petri"),
        ("petri-search", "other", "not the result of a soup search"),
        ("B36/S23", "B9/S", "cannot use the rule"),
        ("B36/S23", "Lost", "put Lost.rule"),
        ("D2_+1", "C6", "needs a hexagonal rule"),
        ("D2_+1", "D3", "one of the symmetries"),
        (r#""soups":30"#, r#""soups":31"#, "their ranges hold 30"),
        (r#""first":40"#, r#""first":29"#, "ranges overlap"),
        (
            r#""first":40"#,
            r#""first":18446744073709551615"#,
            "too long",
        ),
        ("[10,41]", "[10,35]", "include 35, which was not run"),
        ("[10,41]", "[41,10]", "out of order"),
        ("[17]", "[]", "does not fit its samples"),
        (r#""count":2"#, r#""count":-2"#, "line 4"),
        ("xq4_153", "xs4_33", "listed twice"),
        ("xq4_153", "glider", "not an apgcode"),
        (r#""period":4"#, r#""period":0"#, "no object moves"),
        (r#""index":44"#, r#""index":12"#, "repeated"),
        ("false}]}", "fal", "line 5"),
    ] {
        let error = reopened(VERSION_1.replace(good, bad).as_bytes()).unwrap_err();
        assert!(error.contains("results.json: "), "{error}");
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_set_of_soups_is_written_as_a_phrase() {
    let phrase = |runs: &[Range<u64>]| sets_of(runs).0.to_string();
    assert_eq!(phrase(&[3..4, 3..3]), "soup 3");
    assert_eq!(phrase(&[0..1000, 1000..2000]), "soups 0 to 1,999");
    assert_eq!(phrase(&[0..2, 4..5, 7..9]), "soups 0 to 1; 4 and 7 to 8");
}

#[test]
fn a_worker_pauses_within_soups_and_finds_the_same() {
    for series in [life(), series("B36/S23", "C1", "k_petri")] {
        let search = Search::new(Findings::new(series.clone()), 0, Some(200));
        let mut worker = Worker::new(&search).unwrap();
        let (outcome, pauses) = with_every_pause(worker.work());
        outcome.unwrap();
        assert!(pauses > 2000);
        assert_eq!(
            json_of(&search.findings()),
            json_of(&searched(&series, 0..200, 1))
        );
    }
}

#[test]
fn an_export_has_each_kind_once_and_no_name_in_it_is_a_formula() {
    let folder = tempfile::tempdir().unwrap();
    for series in [life(), series("23/3/3", "8x32", "k_petri")] {
        let mut findings = series.search(0..60).unwrap();
        findings.objects.values_mut().next().unwrap().name = Some("=1+1, \"x\"".to_owned());
        let [table, rows] = ["finds.csv", "finds.rle"].map(|name| folder.path().join(name));
        findings.export(&table).unwrap();
        let text = std::fs::read_to_string(table).unwrap();
        assert_eq!(text.lines().count(), 1 + findings.objects.len());
        assert!(text.contains(r#","'=1+1, ""x""","#));

        findings.export(&rows).unwrap();
        let census = crate::Document::open(rows)
            .unwrap()
            .0
            .board
            .census(0)
            .unwrap();
        let codes = census
            .kinds()
            .iter()
            .map(|kind| kind.apgcode.clone().unwrap());
        assert_eq!(
            BTreeSet::from_iter(codes),
            BTreeSet::from_iter(findings.objects.into_keys())
        );
    }
}
