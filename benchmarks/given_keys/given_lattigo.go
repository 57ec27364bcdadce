// Runs a job in Lattigo under given secret keys. See ../rare_keys.py for what it reads and writes.
package main

import (
	"encoding/json"
	"math/big"
	"os"

	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/ring"
	"github.com/tuneinsight/lattigo/v6/schemes/bgv"

	"hegauge/kit"
	"hegauge/lattigo/adapter"
)

// secretKey has these coefficients, in the NTT and Montgomery form that Lattigo keeps it in.
func secretKey(params bgv.Parameters, coefficients []*big.Int) *rlwe.SecretKey {
	key := rlwe.NewSecretKey(params)
	set := func(r *ring.Ring, poly ring.Poly) {
		r.SetCoefficientsBigint(coefficients, poly)
		r.NTT(poly, poly)
		r.MForm(poly, poly)
	}
	set(params.RingQ(), key.Value.Q)
	set(params.RingP(), key.Value.P)
	return key
}

// metered keeps the noise budget of the last output.
type metered struct {
	*adapter.Lattigo
	budget float64
}

func (m *metered) Release(a *rlwe.Ciphertext) *rlwe.Ciphertext {
	m.budget = m.NoiseBits(a)
	return m.Lattigo.Release(a)
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var job kit.Job
	kit.Check(in.Decode(&job))
	lattigo := &metered{Lattigo: kit.Must(adapter.Setup(&job)).(*adapter.Lattigo)}
	walk := kit.Must(kit.NewWalk[*rlwe.Ciphertext](lattigo, &job.Circuit))
	for in.More() {
		var coefficients []*big.Int
		kit.Check(in.Decode(&coefficients))
		lattigo.KeysFor(secretKey(lattigo.Parameters, coefficients))
		output := lattigo.Decrypt(walk.Evaluate(walk.Encrypt())[0][0])
		kit.Check(out.Encode(map[string]any{"output": output, "noise_bits": lattigo.budget}))
	}
}
