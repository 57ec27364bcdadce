package kit

import "slices"

// A Walk runs one circuit under one scheme. A wire is a list of ciphertexts.
type Walk[C any] struct {
	scheme  Scheme[C]
	circuit *Circuit
	// lastUse is, for each wire, the last gate that reads it.
	lastUse []int
}

// NewWalk refuses a circuit with a gate that the scheme lacks.
func NewWalk[C any](scheme Scheme[C], circuit *Circuit) (*Walk[C], error) {
	known := []string{"add", "sub", "neg", "add_plain", "mul_plain", "sum", "gather"}
	if _, ok := scheme.(Multiplier[C]); ok {
		known = append(known, "mul")
	}
	if _, ok := scheme.(Rotator[C]); ok {
		known = append(known, "rotate", "swap_rows")
	}
	if _, ok := scheme.(Extender[C]); ok {
		known = append(known, "extra")
	}
	lastUse := make([]int, len(circuit.Inputs)+len(circuit.Gates))
	for j, gate := range circuit.Gates {
		if !slices.Contains(known, gate.Op) {
			return nil, Unsupported("this driver has no gate %s; leave it out", gate.Op)
		}
		for _, wire := range gate.operands() {
			lastUse[wire] = j
		}
	}
	for _, output := range circuit.Outputs {
		lastUse[output.Wire] = len(circuit.Gates)
	}
	return &Walk[C]{scheme, circuit, lastUse}, nil
}

// Encrypt returns the wire of each input.
func (w *Walk[C]) Encrypt() (inputs [][]C) {
	for _, input := range w.circuit.Inputs {
		inputs = append(inputs, w.encrypt(input.Values))
	}
	return inputs
}

// Evaluate returns the wire of each output, ready to send. It drops a wire after its last use.
func (w *Walk[C]) Evaluate(inputs [][]C) [][]C { return w.release(w.finished(inputs)) }

// finished returns the wire of each output, with no work pending and not yet released.
func (w *Walk[C]) finished(inputs [][]C) (outputs [][]C) {
	wires := slices.Clone(inputs)
	for j, gate := range w.circuit.Gates {
		wires = append(wires, w.apply(gate, wires))
		for _, wire := range gate.operands() {
			if w.lastUse[wire] == j {
				wires[wire] = nil
			}
		}
	}
	for _, output := range w.circuit.Outputs {
		outputs = append(outputs, w.finish(wires[output.Wire]))
	}
	return outputs
}

// release replaces one ciphertext at a time, so that no output is in memory twice.
func (w *Walk[C]) release(outputs [][]C) [][]C {
	for _, wire := range outputs {
		for i, ciphertext := range wire {
			wire[i] = w.scheme.Release(ciphertext)
		}
	}
	return outputs
}

func (w *Walk[C]) encrypt(values Values) []C {
	return each(values.plaintexts(w.circuit.Slots), w.scheme.Encrypt)
}

func (w *Walk[C]) finish(wire []C) []C { return each(wire, w.scheme.Finish) }

func (w *Walk[C]) decrypt(wire []C) Values {
	return slices.Concat(each(wire, w.scheme.Decrypt)...)
}

func (w *Walk[C]) apply(gate Gate, wires [][]C) []C {
	s, a := w.scheme, wires[gate.A]
	switch gate.Op {
	case "add":
		return pairwise(a, wires[*gate.B], s.Add)
	case "sub":
		return pairwise(a, wires[*gate.B], s.Sub)
	case "mul":
		return pairwise(a, wires[*gate.B], s.(Multiplier[C]).Mul)
	case "add_plain":
		return pairwise(a, gate.Values.plaintexts(w.circuit.Slots), s.AddPlain)
	case "mul_plain":
		return pairwise(a, gate.Values.plaintexts(w.circuit.Slots), s.MulPlain)
	case "neg":
		return each(a, s.Neg)
	case "sum":
		total := a[0]
		for _, term := range a[1:] {
			total = s.Add(total, term)
		}
		return []C{total}
	case "gather":
		return each(gate.Order, func(i int) C { return a[i] })
	case "rotate":
		return each(a, func(c C) C { return s.(Rotator[C]).Rotate(c, gate.Steps) })
	case "swap_rows":
		return each(a, s.(Rotator[C]).SwapRows)
	default:
		return each(a, func(c C) C { return s.(Extender[C]).Extra(c, gate.Name) })
	}
}

func (g Gate) operands() []int {
	if g.B == nil {
		return []int{g.A}
	}
	return []int{g.A, *g.B}
}

func each[A, B any](items []A, f func(A) B) []B {
	results := make([]B, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// pairwise repeats an operand of one item to the other's length.
func pairwise[A, B any](a []A, b []B, f func(A, B) A) []A {
	results := make([]A, max(len(a), len(b)))
	for i := range results {
		results[i] = f(a[i%len(a)], b[i%len(b)])
	}
	return results
}
