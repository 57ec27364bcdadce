// Package adapter runs circuits under Lattigo's BFV and BGV.
package adapter

import (
	"encoding/json"
	"math/big"
	"math/bits"
	"slices"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/ring"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"

	"hegauge/kit"
)

type settings struct {
	Scheme        string
	Calls         string
	N             uint64
	T             kit.Integer
	PrimeBits     []int `json:"prime_bits"`
	SpecialPrimes int   `json:"special_primes"`
}

// Setup checks the job's parameters with Lattigo.
func Setup(job *kit.Job) (kit.Scheme[ciphertext], error) {
	var given settings
	kit.Check(json.Unmarshal(job.Params, &given))
	circuit := &job.Circuit
	primes, err := largestPrimes(given.N, given.PrimeBits)
	if err != nil {
		return nil, err
	}
	split := len(primes) - given.SpecialPrimes
	switches := circuit.Uses("mul") || circuit.Uses("rotate") || circuit.Uses("swap_rows")
	if switches && given.SpecialPrimes == 0 {
		return nil, kit.Unsupported("key switching needs a prime of its own; use two or more")
	}
	literal := bgv.ParametersLiteral{
		LogN: bits.TrailingZeros64(given.N), Q: primes[:split], PlaintextModulus: uint64(given.T),
	}
	if given.SpecialPrimes > 0 {
		literal.P = primes[split:]
	}
	if given.T == 2 {
		literal.PlaintextModulus = standIn
	}
	params, err := bgv.NewParametersFromLiteral(literal)
	if err != nil {
		return nil, kit.Infeasible("Lattigo: %v; change n, t or log_q", err)
	}
	bfv, isOrdinary := given.Scheme == "bfv", given.Calls == "ordinary"
	l := &Lattigo{
		Parameters: params,
		Evaluator:  bgv.NewEvaluator(params, nil),
		circuit:    circuit,
		bfv:        bfv,
		calls:      given.Calls,
		plain:      slots{params, bgv.NewEncoder(params), circuit.Slots, bfv && !isOrdinary},
	}
	if given.T == 2 {
		l.plain = newBit(params)
	}
	if isOrdinary {
		return ordinary{l}, nil
	}
	return l, nil
}

// largestPrimes chooses as SEAL does, so that the same sizes give the same modulus. Left to
// itself, Lattigo takes primes on both sides of a power of two.
func largestPrimes(n uint64, sizes []int) ([]uint64, error) {
	primes, last := make([]uint64, len(sizes)), map[int]uint64{}
	for i, size := range slices.Backward(sizes) {
		floor, candidate := uint64(1)<<(size-1), last[size]
		if candidate == 0 {
			candidate = 2*floor + 1
		}
		for found := false; !found; found = ring.IsPrime(candidate) {
			if candidate <= floor+2*n {
				return nil, kit.Infeasible("too few primes of %d bits are 1 mod 2n; widen them", size)
			}
			candidate -= 2 * n
		}
		primes[i], last[size] = candidate, candidate
	}
	return primes, nil
}

func (l *Lattigo) Params() map[string]any {
	p, scheme := l.Parameters, "bgv"
	if l.bfv {
		scheme = "bfv"
	}
	var sizes []int
	var primes []kit.Integer
	modulus := big.NewInt(1)
	for _, prime := range p.QP() {
		sizes, primes = append(sizes, bits.Len64(prime)), append(primes, kit.Integer(prime))
		modulus.Mul(modulus, new(big.Int).SetUint64(prime))
	}
	params := map[string]any{
		"scheme":         scheme,
		"n":              p.N(),
		"log_q":          modulus.BitLen(),
		"t":              kit.Integer(l.plain.modulus()),
		"batching":       l.circuit.Slots > 1,
		"prime_bits":     sizes,
		"primes":         primes,
		"special_primes": p.PCount(),
		"secret":         "ternary",
		"stddev":         p.Xe().(ring.DiscreteGaussian).Sigma,
	}
	if l.calls != "" {
		params["calls"] = l.calls
	}
	return params
}

func (l *Lattigo) KeyGen() {
	generator := bgv.NewKeyGenerator(l.Parameters)
	l.keysFrom(generator, generator.GenSecretKeyNew())
}

// KeysFor is KeyGen with a given secret key.
func (l *Lattigo) KeysFor(secretKey *rlwe.SecretKey) {
	l.keysFrom(bgv.NewKeyGenerator(l.Parameters), secretKey)
}

func (l *Lattigo) keysFrom(generator *rlwe.KeyGenerator, secretKey *rlwe.SecretKey) {
	p := l.Parameters
	l.secretKey, l.publicKey = secretKey, generator.GenPublicKeyNew(secretKey)
	// Keys of an earlier sample would count towards the peak of memory.
	l.relinKey, l.galoisKeys = nil, nil
	l.Evaluator.Evaluator = l.Evaluator.Evaluator.WithKey(rlwe.NewMemEvaluationKeySet(nil))
	if l.circuit.Uses("mul") {
		l.relinKey = generator.GenRelinearizationKeyNew(l.secretKey)
	}
	elements := p.GaloisElements(l.circuit.Rotations())
	if l.circuit.Uses("swap_rows") {
		elements = append(elements, p.GaloisElementForRowRotation())
	}
	l.galoisKeys = generator.GenGaloisKeysNew(elements, l.secretKey)
	// The WithKey of bgv's own evaluator loses the buffers of MulScaleInvariant.
	keys := rlwe.NewMemEvaluationKeySet(l.relinKey, l.galoisKeys...)
	l.Evaluator.Evaluator = l.Evaluator.Evaluator.WithKey(keys)
	l.encryptor, l.decryptor = bgv.NewEncryptor(p, l.publicKey), bgv.NewDecryptor(p, l.secretKey)
}

func (l *Lattigo) SerialiseKeys() map[string][]byte {
	keys := map[string][]byte{
		"secret_key": kit.Must(l.secretKey.MarshalBinary()),
		"public_key": kit.Must(l.publicKey.MarshalBinary()),
	}
	if l.relinKey != nil {
		keys["relin_keys"] = kit.Must(l.relinKey.MarshalBinary())
	}
	for _, key := range l.galoisKeys {
		keys["rotation_keys"] = append(keys["rotation_keys"], kit.Must(key.MarshalBinary())...)
	}
	return keys
}
