//! The scheme as the kit sees it.

use hegauge_kit::{
    Circuit, Error, Input, Integer, Library, Output, Params, Result, Rng, Scheme, Walks,
};

use crate::evaluate::{Ciphertext, Evaluator};
use crate::parameters::Parameters;
use crate::recrypt::RecryptKey;
use crate::{encoding, somewhat, squashed};

pub struct Dghv {
    parameters: Parameters,
    walks: Walks,
}

pub struct SecretKey {
    somewhat: somewhat::SecretKey,
    /// S, which is empty without a key for Recrypt.
    subset: Vec<usize>,
}

impl Scheme for Dghv {
    type PublicKey = Evaluator;
    type SecretKey = SecretKey;
    type Ciphertext = Ciphertext;

    fn library() -> Library {
        hegauge_gmp::library()
    }

    fn setup(params: &mut Params, circuit: &Circuit) -> Result<Self> {
        circuit.require_slots(1)?;
        circuit.require_modulus(Some(2.into()))?;
        Ok(Self { parameters: Parameters::read(params)?, walks: Walks::default() })
    }

    fn forget(&self) {
        self.walks.begin();
    }

    fn keygen(&self, rng: &mut Rng) -> Result<(Evaluator, SecretKey)> {
        let (pk, sk) = somewhat::keygen(&self.parameters, rng);
        let squash = |boxes| RecryptKey::new(&self.parameters, boxes, &pk.modulus, &sk, rng);
        let (recrypt_key, subset) = self.parameters.boxes.as_ref().map(squash).unzip();
        let sk = SecretKey { somewhat: sk, subset: subset.unwrap_or_default() };
        Ok((Evaluator::new(self.parameters.clone(), pk, recrypt_key, self.walks.clone()), sk))
    }

    fn encrypt(
        &self,
        pk: &Evaluator,
        _: &Input,
        m: &[Integer],
        rng: &mut Rng,
    ) -> Result<Ciphertext> {
        Ok(Ciphertext::new(
            pk.pk.encrypt(&self.parameters, m[0].bit(0), rng),
            self.parameters.fresh_noise(),
        ))
    }

    fn add(
        &self,
        pk: &Evaluator,
        a: &Ciphertext,
        b: &Ciphertext,
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        pk.add(a, b)
    }

    fn neg(&self, _: &Evaluator, a: &Ciphertext) -> Result<Ciphertext> {
        Ok(a.clone())
    }

    fn sub(
        &self,
        pk: &Evaluator,
        a: &Ciphertext,
        b: &Ciphertext,
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        pk.add(a, b)
    }

    fn add_plain(
        &self,
        pk: &Evaluator,
        a: &Ciphertext,
        m: &[Integer],
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        Ok(if m[0].bit(0) { pk.not(a) } else { a.clone() })
    }

    fn mul_plain(
        &self,
        _: &Evaluator,
        a: &Ciphertext,
        m: &[Integer],
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        Ok(if m[0].bit(0) { a.clone() } else { Ciphertext::new(0.into(), 0.0) })
    }

    fn mul(
        &self,
        pk: &Evaluator,
        a: &Ciphertext,
        b: &Ciphertext,
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        pk.mul(a, b)
    }

    fn sum_of_products(
        &self,
        pk: &Evaluator,
        products: &[[&Ciphertext; 2]],
        terms: &[&Ciphertext],
        _: &mut Rng,
    ) -> Result<Ciphertext> {
        pk.sum_of_products(products, terms)
    }

    fn extra(
        &self,
        pk: &Evaluator,
        name: &str,
        a: &Ciphertext,
        _: &mut Rng,
    ) -> Result<Option<Ciphertext>> {
        let missing = || Error::infeasible("this key is only somewhat homomorphic", "give Theta");
        let key = || pk.recrypt_key.as_ref().ok_or_else(missing);
        Ok(match name {
            "expand" => Some(a.expanded(key()?)),
            "recrypt" => Some(pk.recrypt(key()?, a)),
            _ => None,
        })
    }

    fn decrypt(&self, sk: &SecretKey, _: &Output, a: &Ciphertext) -> Result<Vec<Integer>> {
        let m = match &a.z {
            Some(z) => squashed::decrypt(&sk.subset, &a.c, z),
            None => sk.somewhat.decrypt(&a.c),
        };
        Ok(vec![u8::from(m).into()])
    }

    fn encoding(&self) -> String {
        encoding::NAME.into()
    }

    fn write(&self, pk: &Evaluator, a: &Ciphertext) -> Result<Vec<u8>> {
        Ok(encoding::write(pk, a))
    }

    fn read(&self, pk: &Evaluator, bytes: &[u8]) -> Result<Ciphertext> {
        encoding::read(pk, bytes)
    }

    fn key_sizes(&self, pk: &Evaluator, sk: &SecretKey) -> Result<Vec<(&'static str, usize)>> {
        let Parameters { eta, gamma, .. } = self.parameters;
        let mut sizes = vec![
            ("public_key", encoding::public_key(&pk.pk, gamma).map(|piece| piece.len()).sum()),
            ("secret_key", encoding::secret_key(&sk.somewhat, &sk.subset, eta).len()),
        ];
        if let Some(key) = &pk.recrypt_key {
            sizes.push(("recrypt_key", encoding::recrypt_key(key, gamma).map(|p| p.len()).sum()));
        }
        Ok(sizes)
    }

    /// The real distance of the noise from p/2, and not that of its bound.
    fn noise_bits(&self, sk: &SecretKey, a: &Ciphertext) -> Option<f64> {
        let noise = sk.somewhat.noise(&a.c).significant_bits();
        Some(f64::from(self.parameters.eta) - 2.0 - f64::from(noise))
    }
}
