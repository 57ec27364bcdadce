package adapter

import (
	"slices"

	"hegauge/kit"
)

// ordinary makes the calls that a tutorial would: plaintexts have the default scale, each product
// is relinearised and rescaled at once, and the evaluator aligns levels and scales by itself.
type ordinary struct{ *Lattigo }

func (o ordinary) Add(a, b ciphertext) ciphertext { return kit.Must(o.Evaluator.AddNew(a, b)) }

func (o ordinary) Sub(a, b ciphertext) ciphertext { return kit.Must(o.Evaluator.SubNew(a, b)) }

func (o ordinary) Neg(a ciphertext) ciphertext { return o.MulPlain(a, []int64{-1}) }

func (o ordinary) Mul(a, b ciphertext) ciphertext {
	if o.bfv {
		return kit.Must(o.Evaluator.MulRelinScaleInvariantNew(a, b))
	}
	product := kit.Must(o.Evaluator.MulRelinNew(a, b))
	if product.Level() > 0 {
		kit.Check(o.Evaluator.Rescale(product, product))
	}
	return product
}

func (o ordinary) AddPlain(a ciphertext, values []int64) ciphertext {
	return kit.Must(o.Evaluator.AddNew(a, o.plain.encode(o.vector(values))))
}

func (o ordinary) MulPlain(a ciphertext, values []int64) ciphertext {
	return kit.Must(o.Evaluator.MulNew(a, o.vector(values)))
}

// vector has a single value in every slot.
func (o ordinary) vector(values []int64) []int64 {
	return slices.Repeat(values, o.circuit.Slots/len(values))
}
