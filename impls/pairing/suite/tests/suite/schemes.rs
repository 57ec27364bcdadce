//! Settings, refusals, reach and blinding.

use std::sync::Arc;

use bgn_f::BgnF;
use bgn_f_cf::{BgnFCf, Ciphertext, Inner};
use hegauge_kit::SourceGroup::G1;
use hegauge_kit::{Error, Gate, Integer, Job, Phases, Report, Result, Scheme, run};
use hegauge_pairing::{Curve, Element, Space};
use mcl_she::She;
use pairing_suite::{Draft, in_each_group, integers, setup};
use serde_json::{Value, json};
use two_level::TwoLevel;

use crate::on_the_fastest_curve;

type Driver = fn(&Job) -> Result<Report>;
const OVER_THE_INTEGERS: [Driver; 3] = [run::<TwoLevel>, run::<BgnF>, run::<She>];

fn assert_decrypts(
    driver: Driver,
    curve: &Curve,
    values: &[i64],
    (low, high): (i64, i64),
    params: Value,
) {
    let report = driver(&in_each_group(None, values, low, high).job(curve.name, params)).unwrap();
    assert_eq!(Vec::from_iter(report.outputs.into_values()), vec![integers(values); 3]);
}

#[test]
fn decryption_reaches_both_ends_of_a_range() {
    on_the_fastest_curve(|curve, _| {
        for driver in OVER_THE_INTEGERS {
            assert_decrypts(
                driver,
                curve,
                &[-700, -1, 0, 900],
                (-700, 900),
                json!({"table_bits": 2}),
            );
        }
        let far = 1 << 50;
        assert_decrypts(run::<TwoLevel>, curve, &[-far - 9, -far], (-far - 9, -far), json!({}));
        assert_decrypts(run::<She>, curve, &[far, far + 9], (far, far + 9), json!({}));
        assert_decrypts(
            run::<TwoLevel>,
            curve,
            &[-(1 << 33), (1 << 33) - 1],
            (-(1 << 33), 1 << 33),
            json!({"table_bits": 16}),
        );
        assert_decrypts(run::<TwoLevel>, curve, &[-255, 255], (0, 1), json!({"message_bits": 8}));
    });
}

#[test]
fn a_batch_encrypts_like_single_values() {
    on_the_fastest_curve(|curve, _| {
        let values = Vec::from_iter(-10..10);
        assert_decrypts(run::<TwoLevel>, curve, &values, (-10, 9), json!({"window": 4}));
        assert_decrypts(run::<BgnF>, curve, &values, (-10, 9), json!({"window": 4}));
        let bits = Vec::from_iter(values.iter().map(|value| value & 1));
        let report = run::<BgnFCf>(
            &in_each_group(Some(2), &bits, 0, 1).job(curve.name, json!({"window": 4})),
        );
        assert!(report.unwrap().outputs.values().all(|values| *values == integers(&bits)));
    });
}

#[test]
fn a_value_out_of_range_is_infeasible() {
    on_the_fastest_curve(|curve, _| {
        for (driver, m) in
            OVER_THE_INTEGERS.into_iter().flat_map(|driver| [(driver, -1), (driver, 1 << 40)])
        {
            let error =
                driver(&in_each_group(None, &[m], 0, 100).job(curve.name, json!({}))).unwrap_err();
            assert!(
                matches!(error, Error::OutOfRange { .. }) && error.status() == Some("infeasible"),
                "{error}"
            );
        }
        for (high, params) in [(1000, json!({"message_bits": 8})), (1 << 50, json!({}))] {
            let error =
                run::<TwoLevel>(&in_each_group(None, &[256], 0, high).job(curve.name, params))
                    .unwrap_err();
            assert!(
                error.status() == Some("infeasible") && error.to_string().contains("message_bits"),
                "{error}"
            );
        }
    });
}

#[test]
fn what_a_scheme_cannot_do_is_unsupported() {
    on_the_fastest_curve(|curve, _| {
        let refuses = |driver: Driver, modulus, gates: &[Gate], params: Value, cause: &str| {
            let mut draft = in_each_group(modulus, &[1], 0, 1);
            gates.iter().for_each(|gate| _ = draft.gate(gate.clone()));
            let error = driver(&draft.job(curve.name, params)).unwrap_err();
            assert!(
                error.status() == Some("unsupported") && error.to_string().contains(cause),
                "{error}"
            );
        };
        for (driver, modulus) in [
            (run::<TwoLevel> as Driver, None),
            (run::<BgnF>, None),
            (run::<She>, None),
            (run::<BgnFCf>, Some(2)),
        ] {
            refuses(driver, modulus, &[], json!({"windw": 4}), "windw");
            refuses(driver, Some(3), &[], json!({}), "modulo 3");
            refuses(driver, modulus, &[Gate::Mul { a: 0, b: 0 }], json!({}), "one group");
            refuses(
                driver,
                modulus,
                &[Gate::Mul { a: 0, b: 3 }, Gate::Mul { a: 0, b: 4 }],
                json!({}),
                "level",
            );
        }
    });
}

#[test]
fn only_the_tables_that_a_circuit_needs_are_built() {
    on_the_fastest_curve(|curve, _| {
        let table_bytes = |outputs: usize, table_bits: u32| {
            let mut draft = in_each_group(None, &[1], 0, 1);
            draft.0.outputs.truncate(outputs);
            let params = run::<TwoLevel>(
                &draft.job(curve.name, json!({"window": 2, "table_bits": table_bits})),
            )
            .unwrap()
            .params;
            assert_eq!(
                (&params["p"], &params["r"]),
                (&json!(curve.p.to_string()), &json!(curve.r.to_string()))
            );
            params["table_bytes"].as_u64().unwrap()
        };
        for outputs in [1, 3] {
            assert_eq!(table_bytes(outputs, 9) - table_bytes(outputs, 8), outputs as u64 * 256 * 8);
        }
    });
}

#[test]
fn rerandomising_changes_every_part_of_an_output() {
    fn outputs<S: Scheme>(curve: &Curve, draft: &Draft, rerandomize: bool) -> [Vec<Vec<u8>>; 2] {
        let job = draft.job(curve.name, json!({"rerandomize": rerandomize}));
        let scheme: S = setup(&job);
        let phases = Phases::new(&scheme, &job).unwrap();
        let (pk, _) = phases.keygen().unwrap();
        let inputs = phases.encrypt(&pk).unwrap();
        [(); 2].map(|()| {
            phases
                .evaluate(&pk, &inputs)
                .unwrap()
                .iter()
                .map(|wire| scheme.write(&pk, &wire[0]).unwrap())
                .collect()
        })
    }
    fn all_differ([first, second]: [Vec<Vec<u8>>; 2]) -> bool {
        first
            .iter()
            .zip(&second)
            .all(|(a, b)| a.chunks_exact(16).zip(b.chunks_exact(16)).all(|(a, b)| a != b))
    }
    on_the_fastest_curve(|curve, _| {
        let draft = in_each_group(None, &[1], 0, 1);
        let [first, second] = outputs::<TwoLevel>(curve, &draft, false);
        assert_eq!(first, second);
        assert!(all_differ(outputs::<TwoLevel>(curve, &draft, true)));
        assert!(all_differ(outputs::<She>(curve, &draft, true)));
        assert!(all_differ(outputs::<BgnF>(curve, &draft, true)));
        let mut draft = in_each_group(Some(2), &[1], 0, 1);
        let level_3 = draft.gate(Gate::Mul { a: 0, b: 3 });
        draft.output(level_3, 0, 1);
        assert!(all_differ(outputs::<BgnFCf>(curve, &draft, true)));
    });
}

#[test]
fn the_tuned_and_the_literal_scheme_have_the_same_keys_and_kernel() {
    on_the_fastest_curve(|curve, rng| {
        let keys = [false, true].map(|literal| {
            let job = in_each_group(None, &[1], -9, 9).job(curve.name, json!({"literal": literal}));
            setup::<BgnF>(&job).keygen(&mut rng.clone()).unwrap()
        });
        for (pk, sk) in [(&keys[0].0, &keys[1].1), (&keys[1].0, &keys[0].1)] {
            for space in Space::ALL {
                assert_eq!(
                    sk.decrypt(&pk.encrypt(space, &(-7).into(), rng), &(-9).into(), &9.into())
                        .unwrap(),
                    -7
                );
            }
        }
    });
}

/// Every mask and every D that fresh factors can have: the fused product has the printed one's D.
#[test]
fn products_of_bgn_f_cf_are_exact_and_within_their_bounds() {
    on_the_fastest_curve(|curve, rng| {
        let job = in_each_group(Some(2), &[1], 0, 1).job(curve.name, json!({"window": 4}));
        let scheme: BgnFCf = setup(&job);
        let (pk, sk) = scheme.keygen(rng).unwrap();
        let d = |x: &Inner| sk.decrypt(&x.element, &Integer::ZERO, &x.bound.into());
        let factor = |a: i64, element: Element| Ciphertext::Masked {
            a: a == 1,
            beta: Arc::new(Inner { element, bound: 1 }),
        };
        for spaces in
            [[Space::G, Space::H], [Space::G, Space::T], [Space::T, Space::H], [Space::T, Space::T]]
        {
            for [a1, d1, a2, d2] in (0..16).map(|case| [0, 1, 2, 3].map(|bit| case >> bit & 1)) {
                let c1 = factor(a1, pk.encrypt(spaces[0], &d1.into(), rng));
                let c2 = factor(a2, pk.encrypt(spaces[1], &d2.into(), rng));
                match scheme.mul(&pk, &c1, &c2, rng).unwrap() {
                    Ciphertext::Masked { a, beta } => {
                        let s = i64::from(a) ^ (a1 * a2);
                        assert_eq!(
                            (d(&beta).unwrap(), beta.bound),
                            (d1 * d2 + a1 * d2 + a2 * d1 + s, 4)
                        );
                    }
                    Ciphertext::Paired { alpha, pairs } => {
                        assert_eq!(
                            (d(&alpha).unwrap(), alpha.bound, pairs.len()),
                            (a1 * a2 + a1 * d2 + a2 * d1, 3, 1)
                        );
                    }
                }
            }
        }
        let beyond = factor(0, pk.encrypt(Space::G, &2.into(), rng));
        assert!(matches!(
            scheme.decrypt(&sk, &job.circuit.outputs[0], &beyond),
            Err(Error::OutOfRange { .. })
        ));
    });
}

#[test]
fn a_bound_beyond_every_table_is_infeasible() {
    on_the_fastest_curve(|curve, _| {
        let mut draft = Draft::new(Some(2));
        let x = draft.input(G1, &[1]);
        let doubled = (0..70).fold(x, |a, _| draft.gate(Gate::Add { a, b: a }));
        draft.output(doubled, 0, 1);
        assert_eq!(
            run::<BgnFCf>(&draft.job(curve.name, json!({}))).unwrap_err().status(),
            Some("infeasible")
        );
    });
}
