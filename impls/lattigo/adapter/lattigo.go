package adapter

import (
	"math"
	"math/big"
	"slices"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"

	"hegauge/kit"
)

type ciphertext = *rlwe.Ciphertext

// Lattigo relinearises products lazily, so that a sum of them costs one key switch. BGV drops one
// prime after each relinearisation. The rlwe family's noise model assumes both.
//
// Lattigo's BFV is its BGV with another product, MulScaleInvariant.
type Lattigo struct {
	Parameters bgv.Parameters
	Evaluator  *bgv.Evaluator

	circuit    *kit.Circuit
	bfv        bool
	calls      string
	plain      plaintextSpace
	secretKey  *rlwe.SecretKey
	publicKey  *rlwe.PublicKey
	relinKey   *rlwe.RelinearizationKey
	galoisKeys []*rlwe.GaloisKey
	encryptor  *rlwe.Encryptor
	decryptor  *rlwe.Decryptor
}

func (l *Lattigo) Encrypt(values []int64) ciphertext {
	return kit.Must(l.encryptor.EncryptNew(l.plain.encode(values)))
}

func (l *Lattigo) Add(a, b ciphertext) ciphertext {
	return kit.Must(l.Evaluator.AddNew(l.summands(a, b)))
}

func (l *Lattigo) Sub(a, b ciphertext) ciphertext {
	return kit.Must(l.Evaluator.SubNew(l.summands(a, b)))
}

func (l *Lattigo) Neg(a ciphertext) ciphertext { return l.MulPlain(a, []int64{-1}) }

func (l *Lattigo) Mul(a, b ciphertext) ciphertext {
	if l.bfv {
		return l.plain.product(kit.Must(l.Evaluator.MulScaleInvariantNew(l.aligned(a, b))))
	}
	return l.plain.product(kit.Must(l.Evaluator.MulNew(l.aligned(a, b))))
}

func (l *Lattigo) AddPlain(a ciphertext, values []int64) ciphertext {
	out := l.like(l.Finish(a), a.Level())
	kit.Check(l.Evaluator.Add(a, l.plain.summand(values, a.Level()), out))
	return out
}

func (l *Lattigo) MulPlain(a ciphertext, values []int64) ciphertext {
	out := l.like(l.Finish(a), a.Level())
	kit.Check(l.Evaluator.Mul(a, operand(values), out))
	return out
}

func (l *Lattigo) Rotate(a ciphertext, steps int) ciphertext {
	return kit.Must(l.Evaluator.RotateColumnsNew(l.Finish(a), steps))
}

func (l *Lattigo) SwapRows(a ciphertext) ciphertext {
	return kit.Must(l.Evaluator.RotateRowsNew(l.Finish(a)))
}

func (l *Lattigo) Finish(a ciphertext) ciphertext {
	if a.Degree() > 1 {
		kit.Check(l.Evaluator.Relinearize(a, a))
		if !l.bfv && a.Level() > 0 {
			l.rescale(a, a)
		}
	}
	return a
}

// Release drops the primes that decryption can spare: rounding adds less than t n / 2 of noise.
func (l *Lattigo) Release(a ciphertext) ciphertext {
	needed := math.Log2(8 * float64(l.plain.modulus()) * float64(l.Parameters.N()))
	level := slices.IndexFunc(l.Parameters.RingQ().ModulusAtLevel, func(q *big.Int) bool {
		return float64(q.BitLen()) > needed+1
	})
	if level < 0 {
		return a
	}
	return l.lowered(a, level)
}

func (l *Lattigo) Decrypt(a ciphertext) []int64 {
	return l.plain.decode(l.decryptor.DecryptNew(a))
}

func (l *Lattigo) NoiseBits(a ciphertext) float64 {
	terms := noisy(l.Parameters, l.decryptor.DecryptNew(a), l.plain.modulus(), l.Parameters.N())
	modulus := l.Parameters.RingQ().ModulusAtLevel[a.Level()]
	return float64(modulus.BitLen() - 1 - slices.MaxFunc(terms, (*big.Int).CmpAbs).BitLen())
}

func (l *Lattigo) Serialise(a ciphertext) []byte { return kit.Must(a.MarshalBinary()) }

// like makes an output with the scale of a, which AddNew and MulNew lose on a scalar operand.
func (l *Lattigo) like(a ciphertext, level int) ciphertext {
	out := bgv.NewCiphertext(l.Parameters, 1, level)
	*out.MetaData = *a.MetaData
	return out
}

func (l *Lattigo) rescale(a, out ciphertext) ciphertext {
	kit.Check(l.Evaluator.Rescale(a, out))
	return l.plain.rescaled(out)
}

func (l *Lattigo) lowered(a ciphertext, level int) ciphertext {
	if a.Level() > level {
		a = l.rescale(a, l.like(a, a.Level()-1))
	}
	for a.Level() > level {
		l.rescale(a, a)
	}
	return a
}

func (l *Lattigo) aligned(a, b ciphertext) (ciphertext, ciphertext) {
	level := min(l.Finish(a).Level(), l.Finish(b).Level())
	return l.lowered(a, level), l.lowered(b, level)
}

func (l *Lattigo) summands(a, b ciphertext) (ciphertext, ciphertext) {
	if a.Degree() == 2 && b.Degree() == 2 && a.Level() == b.Level() {
		return a, b
	}
	return l.aligned(a, b)
}
