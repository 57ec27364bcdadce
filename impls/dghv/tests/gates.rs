//! Gates and Recrypt with the Toy set's noise. Noise does not depend on gamma, so most tests shorten it.

use dghv::{Ciphertext, Dghv, Evaluator};
use hegauge_kit::{Circuit, Params, Result, Rng, RngCore, Scheme, SeedableRng};
use serde_json::{Value, json};

const ETA: f64 = 1088.0;

struct Keys {
    scheme: Dghv,
    circuit: Circuit,
    pk: Evaluator,
    sk: <Dghv as Scheme>::SecretKey,
}

fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

impl Keys {
    /// The Toy set with these changes, where null removes a parameter.
    fn new(changes: Value, seed: u64) -> Result<Self> {
        let mut params: serde_json::Map<_, _> = serde_json::from_value(json!({
            "rho": 16, "eta": 1088, "gamma": 2500, "alpha": 42, "beta": 12, "Theta": 144,
            "cofactor_bits": 100,
        }))?;
        params.append(&mut serde_json::from_value(changes)?);
        params.retain(|_, value| !value.is_null());
        let circuit = serde_json::from_value(json!({
            "modulus": 2, "slots": 1, "gates": [],
            "inputs": [{"name": "x", "values": [0], "low": 0, "high": 1}],
            "outputs": [{"name": "y", "wire": 0, "low": 0, "high": 1}],
        }))?;
        let scheme = Dghv::setup(&mut Params::new(params), &circuit)?;
        let (pk, sk) = scheme.keygen(&mut rng(seed))?;
        Ok(Self { scheme, circuit, pk, sk })
    }

    fn encrypt(&self, m: bool, seed: u64) -> Result<Ciphertext> {
        let m = [u8::from(m).into()];
        self.scheme.encrypt(&self.pk, &self.circuit.inputs[0], &m, &mut rng(seed))
    }

    fn xor(&self, a: &Ciphertext, b: &Ciphertext) -> Result<Ciphertext> {
        self.scheme.add(&self.pk, a, b, &mut rng(0))
    }

    fn and(&self, a: &Ciphertext, b: &Ciphertext) -> Result<Ciphertext> {
        self.scheme.mul(&self.pk, a, b, &mut rng(0))
    }

    fn not(&self, a: &Ciphertext) -> Result<Ciphertext> {
        self.scheme.add_plain(&self.pk, a, &[1.into()], &mut rng(0))
    }

    fn extra(&self, name: &str, a: &Ciphertext) -> Result<Ciphertext> {
        let result = self.scheme.extra(&self.pk, name, a, &mut rng(0))?;
        result.ok_or(hegauge_kit::Error::Faulty(name.into()))
    }

    /// Checks the bit, and that the real noise is within the bound.
    fn check(&self, a: &Ciphertext, m: bool) -> Result<()> {
        let decrypted = self.scheme.decrypt(&self.sk, &self.circuit.outputs[0], a)?;
        assert_eq!(decrypted, [u8::from(m).into()]);
        let left = self.scheme.noise_bits(&self.sk, a);
        assert!(left >= Some(ETA - 3.0 - a.noise), "{left:?} bits left, bound {}", a.noise);
        Ok(())
    }

    /// An encryption of 1 that cannot be multiplied by anything.
    fn exhausted(&self) -> Result<Ciphertext> {
        let one = self.extra("recrypt", &self.encrypt(true, 1)?)?;
        self.and(&one, &one)
    }

    /// NAND of a bit with itself, `count` times over, with a Recrypt before each.
    fn recrypt_in_a_row(&self, count: usize) -> Result<()> {
        let (mut a, mut m) = (self.exhausted()?, true);
        for _ in 0..count {
            (a, m) = (self.not(&self.and(&a, &a)?)?, !m);
            self.check(&a, m)?;
        }
        assert_eq!(self.pk.work().recrypts, count + 1);
        Ok(())
    }
}

#[test]
fn recrypts_in_a_row_stay_correct_and_within_their_bound() -> Result<()> {
    for (seed, layout) in (0..40).zip(["safe", "paper"].iter().cycle()) {
        Keys::new(json!({"layout": layout}), seed)?.recrypt_in_a_row(25)?;
    }
    Ok(())
}

#[test]
fn random_circuits_give_the_right_bits() -> Result<()> {
    for seed in 0..10 {
        let (keys, draw) = (Keys::new(json!({}), seed)?, &mut rng(seed));
        let fresh = |(i, m)| Ok((keys.encrypt(m, i)?, m));
        let bits = [false, true, true, false, true, true];
        let mut wires = (0..).zip(bits).map(fresh).collect::<Result<Vec<_>>>()?;
        for _ in 0..150 {
            let [(a, x), (b, y), (c, z)] =
                [(); 3].map(|()| &wires[wires.len() - 1 - draw.next_u32() as usize % 6]);
            let (result, m) = match draw.next_u32() % 4 {
                0 => (keys.xor(a, b)?, x ^ y),
                1 => (keys.and(a, b)?, x & y),
                2 => (keys.not(a)?, !x),
                _ => {
                    let products = [[a, b], [b, c], [a, c], [a, a], [b, b], [c, c]];
                    let sum = keys.scheme.sum_of_products(&keys.pk, &products, &[a], draw)?;
                    (sum, (x & y) ^ (y & z) ^ (x & z) ^ y ^ z)
                }
            };
            keys.check(&result, m)?;
            wires.push((result, m));
        }
        assert!(keys.pk.work().recrypts > 10);
    }
    Ok(())
}

#[test]
fn nothing_is_recrypted_before_it_must_be() -> Result<()> {
    let keys = Keys::new(json!({}), 1)?;
    let x = keys.encrypt(true, 1)?;
    let mut power = x.clone();
    for degree in 2..=10 {
        power = keys.and(&power, &x)?;
        assert_eq!(keys.pk.work().recrypts, usize::from(degree == 10));
    }
    keys.check(&power, true)
}

#[test]
fn readers_on_many_threads_share_one_recrypt_with_the_complement() -> Result<()> {
    let keys = Keys::new(json!({}), 1)?;
    let (a, x) = (keys.exhausted()?, keys.encrypt(true, 2)?);
    let both = [keys.not(&a)?, a];
    let read = |i: usize| keys.check(&keys.and(&both[i % 2], &x)?, i % 2 == 1).map(|()| i);
    std::thread::scope(|scope| {
        for i in 0..8 {
            scope.spawn(move || assert_eq!(read(i).ok(), Some(i)));
        }
    });
    assert_eq!(keys.pk.work().recrypts, 2);
    Ok(())
}

#[test]
fn each_walk_pays_for_its_own_recrypts() -> Result<()> {
    let keys = Keys::new(json!({}), 1)?;
    let (a, x) = (keys.exhausted()?, keys.encrypt(true, 2)?);
    for recrypts in 2..5 {
        keys.scheme.forget();
        keys.check(&keys.and(&a, &x)?, true)?;
        keys.check(&keys.and(&x, &a)?, true)?;
        assert_eq!(keys.pk.work().recrypts, recrypts);
    }
    Ok(())
}

#[test]
fn long_operations_are_as_few_as_the_manual_says() -> Result<()> {
    let keys = Keys::new(json!({"layout": "paper"}), 1)?;
    let counts = || [keys.pk.work().products, keys.pk.work().reductions];
    let x = keys.encrypt(true, 1)?;
    assert_eq!(counts(), [12, 1]);
    keys.scheme.sum_of_products(&keys.pk, &[[&x, &x]; 5], &[&x], &mut rng(0))?;
    assert_eq!(counts(), [17, 2]);
    keys.extra("recrypt", &x)?;
    let [products, reductions] = counts();
    assert!(products - 17 <= 15 * (12 - 5) + 45 && reductions - 2 <= 92);
    Ok(())
}

#[test]
fn parameters_without_room_are_refused_with_the_way_out() -> Result<()> {
    for (changes, way_out) in [
        (json!({"eta": 1000}), "raise eta to 1084"),
        (json!({"eta": 100, "Theta": null}), "raise eta to 120"),
        (json!({"gamma": 1100}), "raise gamma to 1188"),
        (json!({"beta": null}), "`beta` is missing"),
    ] {
        let refusal = Keys::new(changes, 1).err().map(|error| error.to_string());
        assert!(refusal.as_ref().is_some_and(|text| text.contains(way_out)), "{refusal:?}");
    }
    let keys = Keys::new(json!({"eta": 200, "Theta": null}), 1)?;
    let x = keys.encrypt(true, 1)?;
    assert!(keys.and(&x, &x).is_err_and(|error| error.to_string().contains("raise eta to 238")));
    assert!(keys.extra("recrypt", &x).is_err_and(|error| error.status() == Some("infeasible")));
    Ok(())
}

#[test]
fn damaged_bytes_are_refused_or_read_back_as_they_are() -> Result<()> {
    let (keys, draw) = (Keys::new(json!({}), 1)?, &mut rng(1));
    let good = keys.scheme.write(&keys.pk, &keys.extra("expand", &keys.encrypt(true, 1)?)?)?;
    keys.check(&keys.scheme.read(&keys.pk, &good)?, true)?;
    for length in 0..good.len() {
        assert_eq!(keys.scheme.read(&keys.pk, &good[..length]).is_ok(), length == 8 + 313);
    }
    let mut refused = 0;
    for place in (0..good.len()).cycle().take(5000) {
        let mut bytes = good.clone();
        bytes[place] = draw.next_u32() as u8;
        match keys.scheme.read(&keys.pk, &bytes) {
            Ok(a) => assert_eq!(keys.scheme.write(&keys.pk, &a)?, bytes),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 1000);
    Ok(())
}
