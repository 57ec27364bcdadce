package adapter

import (
	"math/big"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"

	"hegauge/kit"
)

// A plaintextSpace is all that depends on t.
type plaintextSpace interface {
	modulus() uint64
	encode(values []int64) *rlwe.Plaintext
	decode(*rlwe.Plaintext) []int64
	// summand is a public operand for Add, at this level.
	summand(values []int64, level int) rlwe.Operand
	// product and rescaled see each result of the evaluator's Mul and Rescale.
	product(ciphertext) ciphertext
	rescaled(ciphertext) ciphertext
}

// slots are Lattigo's own plaintexts, for a prime t = 1 mod 16. A lone value is in the first slot.
type slots struct {
	params  bgv.Parameters
	encoder *bgv.Encoder
	count   int
	// steady is whether plaintexts get the scale that BFV's products keep.
	steady bool
}

func (s slots) modulus() uint64 { return s.params.PlaintextModulus() }

func (s slots) encode(values []int64) *rlwe.Plaintext {
	plain := bgv.NewPlaintext(s.params, s.params.MaxLevel())
	if s.steady {
		// A product divides the scale by -Q, so only this scale is the same at every depth.
		// Evening out others before a sum would add noise.
		minusQ, t := new(big.Int).Neg(s.params.QBigInt()), s.params.RingT().Modulus()
		plain.Scale = s.params.NewScale(minusQ.Mod(minusQ, t))
	}
	kit.Check(s.encoder.Encode(values, plain))
	return plain
}

func (s slots) decode(plain *rlwe.Plaintext) []int64 {
	residues, values := make([]uint64, s.count), make([]int64, s.count)
	kit.Check(s.encoder.Decode(plain, residues))
	for i, residue := range residues {
		values[i] = int64(residue)
	}
	return values
}

func (s slots) summand(values []int64, _ int) rlwe.Operand { return operand(values) }
func (s slots) product(a ciphertext) ciphertext            { return a }
func (s slots) rescaled(a ciphertext) ciphertext           { return a }

// operand leaves the encoding to the evaluator, which centres a constant.
func operand(values []int64) rlwe.Operand {
	if len(values) == 1 {
		return values[0]
	}
	return values
}

// noisy returns `count` evenly spaced coefficients of m + t e, centred. Lattigo holds m / t + e.
func noisy(params bgv.Parameters, plain *rlwe.Plaintext, t uint64, count int) []*big.Int {
	ringQ := params.RingQ().AtLevel(plain.Level())
	ringQ.INTT(plain.Value, plain.Value)
	ringQ.MulScalar(plain.Value, t, plain.Value)
	terms := make([]*big.Int, count)
	for i := range terms {
		terms[i] = new(big.Int)
	}
	ringQ.PolyToBigintCentered(plain.Value, params.N()/count, terms)
	return terms
}
