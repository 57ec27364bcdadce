package kit

import (
	"runtime"
	"slices"
	"time"
)

// Timing says how often to repeat a phase.
type Timing struct {
	Seconds    float64
	MaxSamples int `json:"max_samples"`
}

// sample runs work once, and then again until the time or the samples are used up.
func (t Timing) sample(work func()) []float64 {
	return t.sampleWithPause(func() time.Duration { work(); return 0 })
}

// sampleWithPause is sample for work that returns how much of its time does not count.
func (t Timing) sampleWithPause(work func() time.Duration) (samples []float64) {
	runtime.GC() // or this phase would pay for the garbage of the one before
	for total := 0.0; len(samples) == 0 || total < t.Seconds && len(samples) < t.MaxSamples; {
		start := time.Now()
		pause := work()
		samples = append(samples, (time.Since(start) - pause).Seconds())
		total += samples[len(samples)-1]
	}
	return samples
}

func (d Driver[C]) run(job *Job) (map[string]any, error) {
	// The collector's threads count too.
	runtime.GOMAXPROCS(job.Threads)
	circuit, timed := &job.Circuit, job.Timing.sample

	start := time.Now()
	scheme, err := d.Setup(job)
	if err != nil {
		return nil, err
	}
	seconds := map[string][]float64{"setup": {time.Since(start).Seconds()}}
	walk, err := NewWalk(scheme, circuit)
	if err != nil {
		return nil, err
	}

	// A result is dropped before the next is made, or two would count in the peak memory.
	var inputs, outputs [][]C
	var answers []Values
	var budgets []float64
	seconds["keygen"] = timed(scheme.KeyGen)
	seconds["encrypt"] = timed(func() { inputs = nil; inputs = walk.Encrypt() })
	seconds["evaluate"] = job.Timing.sampleWithPause(func() (pause time.Duration) {
		outputs = nil
		outputs = walk.finished(inputs)
		if meter, ok := scheme.(NoiseMeter[C]); ok && budgets == nil {
			start := time.Now()
			runtime.GC() // or the meter's garbage would lie on top of the gates' in the peak memory
			budgets = each(slices.Concat(outputs...), meter.NoiseBits)
			runtime.GC() // or the release would pay for it
			pause = time.Since(start)
		}
		walk.release(outputs)
		return pause
	})
	seconds["decrypt"] = timed(func() { answers = each(outputs, walk.decrypt) })

	size := func(wire []C) (total int) {
		for _, ciphertext := range wire {
			total += len(scheme.Serialise(ciphertext))
		}
		return total
	}
	keys, upload, download := map[string]int{}, map[string]int{}, map[string]int{}
	values := map[string]Values{}
	for kind, key := range scheme.SerialiseKeys() {
		keys[kind] = len(key)
	}
	for i, input := range circuit.Inputs {
		upload[input.Name] = size(inputs[i])
	}
	for i, output := range circuit.Outputs {
		download[output.Name], values[output.Name] = size(outputs[i]), answers[i]
	}
	result := map[string]any{
		"params":  scheme.Params(),
		"outputs": values,
		"seconds": seconds,
		"bytes": map[string]any{
			"encoding": d.Encoding, "keys": keys, "inputs": upload, "outputs": download,
		},
	}
	if len(circuit.Operations) > 0 {
		result["operations"] = walk.timeOperations(job.Timing, inputs, outputs)
	}
	if len(budgets) > 0 {
		result["noise_bits"] = slices.Min(budgets)
	}
	return result, nil
}

func (w *Walk[C]) timeOperations(timing Timing, inputs, outputs [][]C) map[string][]float64 {
	samples := map[string][]float64{}
	for _, input := range w.circuit.Inputs {
		samples["encrypt "+input.Name] = timing.sample(func() { w.encrypt(input.Values) })
	}
	finished := slices.Clone(inputs)
	for _, gate := range w.circuit.Gates {
		finished = append(finished, w.finish(w.apply(gate, finished)))
	}
	for _, span := range w.circuit.Operations {
		samples[span.Name] = timing.sample(func() {
			wires := slices.Clone(finished[:len(inputs)+span.First])
			for _, gate := range w.circuit.Gates[span.First:span.End] {
				wires = append(wires, w.apply(gate, wires))
			}
			w.finish(wires[len(wires)-1])
		})
	}
	for i, output := range w.circuit.Outputs {
		samples["decrypt "+output.Name] = timing.sample(func() { w.decrypt(outputs[i]) })
	}
	return samples
}
