use proptest::prelude::*;

use super::*;
use crate::testing::{rule, seeded};

#[test]
fn every_spelling_gives_one_that_golly_reads() {
    for (text, canonical) in [
        (
            "r5, c2, m1, s34..58, b34..45, nm",
            "R5,C0,M1,S34..58,B34..45,NM",
        ),
        ("5,34,45,34,58:T99", "R5,C0,M1,S34..58,B34..45,NM:T99,99"),
        ("R2,C2,S9,4-7,8,B4,11,12,NM", "R2,C0,S4-9,B4,11-12"),
        ("R2,C5,S,B,N#", "R2,C5,S,B,N#"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("g4r2b7t8s6t11:T40", "R2,C4,M1,S6..11,B7..8,NM:T40,40"),
        ("r2b0000c0s0001e0", "R2,C0,S6-9,B7-8"),
        ("G3R2B80000BS000000Z", "R2,C3,S0,B1-2,4,24"),
        ("R2,C0,M1,S0..3,B2..2,NN", "R2,C0,M1,S1..3,B2..2,NN"),
        ("R2,C0,M1,S2,5-6,B3,25", "R2,C0,S1,4-5,B3"),
        ("R2,C0,M1,S4..9,B0..3,NM", "R2,C0,S3-8,B0-3"),
        (
            "R1,C3,S2,B3,NW11119111a,012h",
            "R1,C3,S2,B3,NW11119111A,012H",
        ),
        ("R9,C0,S2,B3:P5,0", "R9,C0,S2,B3:P18,18"),
        ("R3,C0,S2,B3,NL:T5", "R3,C0,S2,B3,NL:T12,12"),
    ] {
        assert_eq!(rule(text).to_string(), canonical);
        assert_eq!(rule(canonical).to_string(), canonical);
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, cause) in [
        ("R0,C0,S2,B3", "from 1 to 500"),
        ("R99999999999,C0,S2,B3", "from 1 to 500"),
        ("R251,C0,S2,B3,NL", "at most 250"),
        ("R2,C257,S2,B3", "256 states"),
        ("R2,C0,B3,S2", "write it as"),
        ("R2,C0,M2,S2..3,B3..3,NM", "M is 0 or 1"),
        ("R2,C0,S5-2,B3", "5-2 runs backwards"),
        ("R2,C0,S2-,B3", "missing"),
        ("R2,C0,S2,B13,NN", "at most 12"),
        ("R2,C3,S2,B0", "B0"),
        ("R1,C3,S2,B8,NW111101111,120", "B0"),
        ("R51,C0,S2,B3,NG", "Gaussian range"),
        ("R2,C0,S2,B3,NMM", "after N"),
        ("R2,C0,S2,B3,N@fff", "6 digits"),
        ("R1,C0,S2,B3,NW1111", "9 or 18 digits"),
        ("R1,C0,S2,B3,NW11110111z", "hexadecimal"),
        ("R1,C3,S2,B3,NW111101111,01", "a weight each"),
        ("r2b00c0s0001e0", "6 hexadecimal digits"),
        ("r2b8t7s6t9", "runs backwards"),
        ("5,34,45", "five numbers"),
        ("R2,C0,S2,B3:K20*,20", ":P or :T"),
        ("R2,C0,S2,B3:T20+1,20", ":P or :T"),
        ("R2,C0,S2,B3History", "two-state rule on 3×3"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_grid_that_the_rule_cannot_have_becomes_a_torus() {
    let on_sphere = rule("R9,C0,S2,B3").with_grid("S10".parse().unwrap());
    assert_eq!(on_sphere.to_string(), "R9,C0,S2,B3:T18,18");
}

#[test]
fn the_neighbourhood_decides_the_symmetry_and_the_lattice() {
    for (shape, turns, neighborhood) in [
        ("M", 8, Neighborhood::Moore),
        ("#", 8, Neighborhood::Moore),
        ("H", 4, Neighborhood::Hexagonal),
        ("A", 4, Neighborhood::Hexagonal),
        ("3", 2, Neighborhood::Hexagonal),
        ("L", 1, Neighborhood::Moore),
        ("@f80000", 2, Neighborhood::Moore),
        ("@c00000H", 1, Neighborhood::Hexagonal),
    ] {
        let rule = rule(&format!("R2,C0,S1,B2,N{shape}"));
        let symmetric = Turn::ALL.iter().filter(|&&turn| rule.is_symmetric(turn));
        assert_eq!(symmetric.count(), turns, "{shape}");
        assert_eq!(rule.neighborhood(), neighborhood, "{shape}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_accepted_rule_reads_back_the_same(
        text in "R[12],C[0-3](,M[01])?,S([0-4]((-|\\.\\.)[3-9])?,?){0,2},B([0-4](-[3-9])?,?){0,2}(,N([MNC2BD+X*#HA3L]|@[0-9a-f]{2}[HL]?|W[0-9a-f]{9}(,[0-3]{2,3})?))?(:[PT][0-9])?"
    ) {
        if let Ok(parsed) = text.parse::<Rule>() {
            let again = rule(&parsed.to_string());
            let conditions = |rule: &Rule| rule.as_long_range().unwrap().conditions.clone();
            prop_assert_eq!(conditions(&again), conditions(&parsed));
            prop_assert_eq!(again, parsed);
        }
    }

    #[test]
    fn no_text_makes_the_parser_panic(
        text in "R?[0-9]{1,2}(,[CMSBN]?([0-9]{0,11}|[-.@WHLé]|\\PC){0,3}){1,6}"
    ) {
        if let Ok(parsed) = text.parse::<Rule>() {
            prop_assert_eq!(rule(&parsed.to_string()), parsed);
        }
    }
}
