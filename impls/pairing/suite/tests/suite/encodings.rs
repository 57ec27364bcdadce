//! Sizes, and what the readers make of bytes that nobody wrote.

use bgn_f_cf::{BgnFCf, Ciphertext};
use hegauge_kit::{Error, Gate, Integer, Phases, Rng, RngCore, Scheme, run};
use hegauge_pairing::encoding::Codec;
use hegauge_pairing::{Curve, Element, Fr, G1, G2, Group, Gt, Module, pairing};
use pairing_suite::{Draft, in_each_group, setup};
use serde_json::json;
use two_level::TwoLevel;

use crate::{below, on_every_curve, on_the_fastest_curve};

/// Outputs at levels 1 (twice), 2, 3 and 4, then sums of two terms: 3 + 3, 4 + 4 and 3 + 4.
fn every_level() -> Draft {
    let mut draft = in_each_group(Some(2), &[1], 0, 1);
    let [three, four] = [0, 3].map(|a| draft.gate(Gate::Mul { a, b: 3 }));
    let sums =
        [(three, three), (four, four), (three, four)].map(|(a, b)| draft.gate(Gate::Add { a, b }));
    [three, four].into_iter().chain(sums).for_each(|wire| draft.output(wire, 0, 1));
    draft
}

#[test]
fn sizes_are_those_of_the_coordinates() {
    on_every_curve(|curve, _| {
        let field = curve.p.bits().div_ceil(8) as usize;
        // The sign of y takes a byte of its own only if x has no bit to spare.
        let sign = usize::from(curve.p.bits() % 8 == 0);
        let (g, h, t) = (2 * (field + sign), 2 * (2 * field + sign), 4 * 12 * field);
        let scalar = curve.r.bits().div_ceil(8) as usize;

        let bytes =
            run::<TwoLevel>(&in_each_group(None, &[1], 0, 1).job(curve.name, json!({"window": 2})))
                .unwrap()
                .bytes;
        assert_eq!(Vec::from_iter(bytes.outputs.into_values()), [g, h, t]);
        assert_eq!((bytes.keys["public_key"], bytes.keys["secret_key"]), ((g + h) / 2, 2 * scalar));

        let bytes =
            run::<BgnFCf>(&every_level().job(curve.name, json!({"window": 2}))).unwrap().bytes;
        assert_eq!((bytes.keys["public_key"], bytes.keys["secret_key"]), (2 * (g + h), 8 * scalar));
        // A header takes one byte, and two once its bound has reached 8.
        let [g, h, t] = [g, h, t].map(|size| size + 1);
        let expected = [g, h, t, t + (g + t), 3 * t + 1, t + 2 * (g + t) + 1, 5 * t + 1, 5 * t + 1];
        assert_eq!(Vec::from_iter(bytes.outputs.into_values()), expected);
    });
}

/// Half of all x are on the curve, and where there is a cofactor next to none is in the group.
#[test]
fn only_points_of_order_r_are_read() {
    fn accepted<X: Codec + Module>(curve: &Curve, generator: &X, rng: &mut Rng) -> usize {
        let r = curve.r.magnitude().to_u64_digits();
        let read = |_: &usize| {
            let mut bytes = generator.scaled(&Fr::random(curve, rng)).to_bytes(curve);
            assert!(X::from_bytes(curve, &bytes).is_ok());
            bytes[5] ^= 1;
            X::from_bytes(curve, &bytes).inspect(|x| assert!(x.times(&r) == x.zero())).is_ok()
        };
        (0..24).filter(read).count()
    }
    on_every_curve(|curve, rng| {
        let (p, q) = &curve.generators;
        let in_g1 = accepted::<G1>(curve, p, rng);
        assert!(if curve.name.starts_with("bn") { (1..24).contains(&in_g1) } else { in_g1 == 0 });
        assert_eq!(accepted::<G2>(curve, q, rng), 0);
        assert_eq!(accepted::<Gt>(curve, &pairing(p, q), rng), 0);
        assert!(G1::from_bytes(curve, &G1::ZERO.to_bytes(curve)).unwrap().is_zero());
        assert!(Gt::from_bytes(curve, &vec![0; Gt::size(curve)]).is_err());
        assert!(Fr::from_bytes(curve, &curve.r.to_bytes_le().1).is_err());
    });
}

/// An element of the cyclotomic subgroup passes the first half of the check, and must fail the second.
#[test]
fn a_cyclotomic_element_of_another_order_is_refused() {
    on_every_curve(|curve, _| {
        unsafe extern "C" {
            /// The sum of the field, which leaves GT.
            fn mclBnGT_add(z: *mut Gt, x: *const Gt, y: *const Gt);
        }
        // Adding in GT multiplies in the field, whatever the operands.
        let power = |x: Gt, k: Integer| {
            (0..k.bits()).rev().fold(x.zero(), |mut y, bit| {
                y += &{ y };
                y += &if k.bit(bit) { x } else { x.zero() };
                y
            })
        };
        let z = pairing(&curve.generators.0, &curve.generators.1);
        let mut x = Gt::BLANK;
        // SAFETY: all three are references to mcl's type.
        unsafe { mclBnGT_add(&mut x, &z, &z.times(&[3])) };
        // SAFETY: as above.
        unsafe { mclBnGT_add(&mut x, &{ x }, &z.zero()) };
        let x = power(x, (curve.p.pow(6) - 1) * (curve.p.pow(2) + 1));
        assert!(Gt::from_bytes(curve, &x.to_bytes(curve)).is_err());
        let x = power(x, (curve.p.pow(4) - curve.p.pow(2) + 1) / &curve.r);
        assert!(Gt::from_bytes(curve, &x.to_bytes(curve)).is_ok());
    });
}

/// Whatever a reader accepts must be written back as the same bytes.
#[test]
fn readers_survive_random_and_mutated_bytes() {
    on_the_fastest_curve(|curve, rng| {
        let job = every_level().job(curve.name, json!({"window": 2}));
        let scheme: BgnFCf = setup(&job);
        let phases = Phases::new(&scheme, &job).unwrap();
        let (pk, _) = phases.keygen().unwrap();
        let outputs = phases.evaluate(&pk, &phases.encrypt(&pk).unwrap()).unwrap();
        let mut corpus: Vec<_> =
            outputs[..4].iter().map(|wire| scheme.write(&pk, &wire[0]).unwrap()).collect();
        corpus.extend(corpus.clone()[..3].iter().map(|bytes| bytes[1..].to_vec()));

        let mut accepted = 0;
        for _ in 0..3000 {
            let mut bytes = corpus[below(corpus.len(), rng)].clone();
            let place = below([2, bytes.len()][below(2, rng)], rng);
            match below(7, rng) {
                0 => rng.fill_bytes(&mut bytes),
                1 => bytes.truncate(place),
                2 => bytes.insert(place, rng.next_u32() as u8),
                3 => bytes[place..].fill([0, 0xff][below(2, rng)]),
                4 => bytes.extend(&corpus[below(corpus.len(), rng)]),
                _ => bytes[place] ^= 1 << below(8, rng),
            }
            let as_element = Element::from_bytes(curve, &bytes).map(|x| x.to_bytes(curve));
            for result in
                [as_element, Ciphertext::from_bytes(curve, &bytes).map(|c| c.to_bytes(curve))]
            {
                match result {
                    Ok(written) => {
                        assert_eq!(written, bytes);
                        accepted += 1;
                    }
                    Err(error) => assert!(matches!(error, Error::Unreadable { .. }), "{error}"),
                }
            }
        }
        assert!(accepted > 0);
    });
}
