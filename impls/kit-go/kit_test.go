package kit

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// open is a scheme that hides nothing: a ciphertext is its slots.
type open struct{}

func (open) Params() map[string]any           { return map[string]any{} }
func (open) KeyGen()                          {}
func (open) Encrypt(values []int64) []int64   { return values }
func (open) Add(a, b []int64) []int64         { return pairwise(a, b, func(x, y int64) int64 { return x + y }) }
func (open) Mul(a, b []int64) []int64         { return pairwise(a, b, func(x, y int64) int64 { return x * y }) }
func (s open) Sub(a, b []int64) []int64       { return s.Add(a, s.Neg(b)) }
func (s open) Neg(a []int64) []int64          { return s.Mul(a, []int64{-1}) }
func (s open) AddPlain(a, b []int64) []int64  { return s.Add(a, b) }
func (s open) MulPlain(a, b []int64) []int64  { return s.Mul(a, b) }
func (open) Finish(a []int64) []int64         { return a }
func (open) Release(a []int64) []int64        { return a }
func (open) Decrypt(a []int64) []int64        { return a }
func (open) Serialise(a []int64) []byte       { return make([]byte, 8*len(a)) }
func (open) SerialiseKeys() map[string][]byte { return map[string][]byte{"secret_key": {1, 2, 3}} }

var driver = Driver[[]int64]{
	Library: "open",
	Setup:   func(*Job) (Scheme[[]int64], error) { return open{}, nil },
}

// job runs gates on x = (1, 2), (3, 4) and y = (10, 20), and outputs the last.
func job(gates ...string) string {
	return fmt.Sprintf(`{"protocol": 1, "task": "run", "threads": 1, "later": [],
		"timing": {"seconds": 3600, "max_samples": 3},
		"circuit": {"modulus": null, "slots": 2, "gates": [%s],
			"inputs": [{"name": "x", "values": [1, 2, 3, "4"]}, {"name": "y", "values": [10, 20]}],
			"outputs": [{"name": "out", "wire": %d}],
			"operations": [{"name": "all", "first": 0, "end": %d}]}}`,
		strings.Join(gates, ","), len(gates)+1, len(gates))
}

func ask(request string) map[string]any { return Must(driver.answer(strings.NewReader(request))) }

func expect(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachGate(t *testing.T) {
	for gate, want := range map[string]Values{
		`{"op": "add", "a": 0, "b": 1}`:                       {11, 22, 13, 24},
		`{"op": "sub", "a": 1, "b": 0}`:                       {9, 18, 7, 16},
		`{"op": "mul", "a": 0, "b": 0}`:                       {1, 4, 9, 16},
		`{"op": "neg", "a": 1}`:                               {-10, -20},
		`{"op": "add_plain", "a": 0, "values": [5]}`:          {6, 7, 8, 9},
		`{"op": "mul_plain", "a": 1, "values": [0, 1, 2, 3]}`: {0, 20, 20, 60},
		`{"op": "sum", "a": 0}`:                               {4, 6},
		`{"op": "gather", "a": 0, "order": [1, 1, 0]}`:        {3, 4, 3, 4, 1, 2},
	} {
		expect(t, ask(job(gate))["outputs"], map[string]Values{"out": want})
	}
}

func TestAWireLivesUntilItsLastUse(t *testing.T) {
	result := ask(job(
		`{"op": "neg", "a": 1}`, `{"op": "mul", "a": 2, "b": 2}`, `{"op": "add", "a": 3, "b": 2}`,
	))
	expect(t, result["outputs"], map[string]Values{"out": {90, 380}})
}

func TestSamplesAndSizes(t *testing.T) {
	result := ask(job(`{"op": "sum", "a": 0}`))
	seconds, sizes := result["seconds"].(map[string][]float64), result["bytes"].(map[string]any)
	for phase, count := range map[string]int{"setup": 1, "keygen": 3, "evaluate": 3, "decrypt": 3} {
		expect(t, len(seconds[phase]), count)
	}
	for _, name := range []string{"all", "encrypt x", "decrypt out"} {
		expect(t, len(result["operations"].(map[string][]float64)[name]), 3)
	}
	expect(t, sizes["keys"], map[string]int{"secret_key": 3})
	expect(t, sizes["inputs"], map[string]int{"x": 32, "y": 16})
	expect(t, sizes["outputs"], map[string]int{"out": 16})
}

// metered has a budget of 40 bits, less one for each slot, which Release cuts to one slot.
type metered struct {
	open
	readings *int
}

func (metered) Release(a []int64) []int64     { return a[:1] }
func (s metered) NoiseBits(a []int64) float64 { *s.readings++; return float64(40 - len(a)) }

func askOf(scheme Scheme[[]int64], request string) map[string]any {
	other := Driver[[]int64]{Setup: func(*Job) (Scheme[[]int64], error) { return scheme, nil }}
	return Must(other.answer(strings.NewReader(request)))
}

func TestNoiseIsReadOnceAndBeforeRelease(t *testing.T) {
	scheme := metered{readings: new(int)}
	result := askOf(scheme, job(`{"op": "sum", "a": 0}`))
	expect(t, result["noise_bits"], 38.0)
	expect(t, result["outputs"], map[string]Values{"out": {4}})
	expect(t, *scheme.readings, 1)
}

func TestASchemeOfDegreeOneNeedsNoMul(t *testing.T) {
	linear := struct{ Scheme[[]int64] }{open{}}
	expect(t, askOf(linear, job(`{"op": "sum", "a": 0}`))["status"], "ok")
	expect(t, askOf(linear, job(`{"op": "mul", "a": 0, "b": 0}`))["status"], "unsupported")
}

func TestRefusals(t *testing.T) {
	for request, reason := range map[string]string{
		`{"protocol": 2}`: "speaks protocol 1",
		job(`{"op": "rotate", "a": 0, "steps": 1}`):                           "no gate rotate",
		job(`{"op": "add_plain", "a": 0, "values": ["9223372036854775808"]}`): "below 2^63",
	} {
		result := ask(request)
		expect(t, result["status"], "unsupported")
		expect(t, strings.Contains(result["reason"].(string), reason), true)
	}
}

func TestABrokenJobIsAnError(t *testing.T) {
	_, err := driver.answer(strings.NewReader(`{"protocol": 1, "task": `))
	expect(t, err != nil, true)
}

func TestWideIntegersTravelAsStrings(t *testing.T) {
	text := Must(json.Marshal(Values{1<<53 - 1, 1 << 53, -1 << 53}))
	expect(t, string(text), `[9007199254740991,"9007199254740992","-9007199254740992"]`)
}

func FuzzIntegersSurviveTheJourney(f *testing.F) {
	for _, text := range []string{`0`, `"-9223372036854775808"`, `null`, `1e3`, `""`, `[1]`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var sent, received Integer
		if json.Unmarshal([]byte(text), &sent) == nil {
			Check(json.Unmarshal(Must(json.Marshal(sent)), &received))
			expect(t, received, sent)
		}
	})
}
