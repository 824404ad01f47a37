package script

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"
)

var (
	errSteps         = fmt.Errorf("this is too much work: a script has %d steps at a time", MaxSteps)
	errLargeInt      = fmt.Errorf("a number cannot be beyond %d", MaxInt)
	errLongText      = fmt.Errorf("a string cannot be longer than %d bytes", MaxText)
	errManyArguments = fmt.Errorf("a call has at most %d arguments", maxArguments)
	errDeep          = errors.New("a value is nested too deeply, or contains itself")
)

// These are prices, in steps.
const (
	// callSteps is the fixed price of calling any operator or built-in.
	callSteps = 5
	// dictSteps is the price of an empty dict.
	dictSteps = 24
)

// A rate is how many bytes of a string one step pays for.
type rate int

const (
	// scanned is the rate for a string that is compared, hashed or copied.
	scanned rate = 32
	// decoded is the rate for a string that is read one character at a time.
	decoded rate = 1
)

// A meter charges for work, using the same counter in which the library counts instructions.
type meter struct{ *starlark.Thread }

func (m meter) charge(steps int) error {
	if steps > MaxSteps-int(m.Steps) {
		m.Steps = MaxSteps
		return errSteps
	}
	m.Steps += uint64(steps)
	return nil
}

// multiplyPrices multiplies two prices. It caps each of them first, so that the product cannot overflow even a 32-bit int.
func multiplyPrices(a, b int) int { return min(a, MaxSteps+1) * min(b, MaxSteps+1) }

// chargeText charges for a string that is about to be built.
func (m meter) chargeText(size int) error {
	if size > MaxText {
		return errLongText
	}
	return m.charge(size / 16)
}

// chargeValue charges for one visit to every part of a value, and returns the price. A part that is shared is charged once
// for each path to it. The price therefore bounds any single pass that the library makes over the value.
func (m meter) chargeValue(v starlark.Value, r rate) (int, error) { return m.walk(v, r, false, 0) }

// walk does the work of chargeValue. With intoFunctions, it also visits the default arguments and captured variables of functions.
func (m meter) walk(v starlark.Value, r rate, intoFunctions bool, depth int) (steps int, err error) {
	if depth > maxDepth {
		return 0, errDeep
	}
	before := m.Steps
	visit := func(part starlark.Value) {
		if err == nil && part != nil {
			_, err = m.walk(part, r, intoFunctions, depth+1)
		}
	}
	err = m.charge(2)
	switch v := v.(type) {
	case starlark.String:
		err = m.charge(len(v) / int(r))
	case starlark.Indexable:
		for i := 0; i < v.Len() && err == nil; i++ {
			visit(v.Index(i))
		}
	case *starlark.Dict:
		err = m.charge(dictSteps + 2*v.Len())
		if err != nil {
			break
		}
		for _, entry := range v.Items() {
			visit(entry[1])
			if err == nil {
				// Comparing two dicts looks up each key.
				err = m.chargeLookup(v, entry[0])
			}
			visit(entry[0])
		}
	case *libraryMethod:
		err = m.charge(len(v.name))
		visit(v.receiver)
	case object:
		err = m.charge(len(v.String()) / int(r))
	case *starlark.Function:
		err = m.charge(len(v.Name()) / int(r))
		for i := 0; intoFunctions && i < v.NumParams(); i++ {
			visit(v.ParamDefault(i))
		}
		for i := 0; intoFunctions && i < v.NumFreeVars() && err == nil; i++ {
			_, captured := v.FreeVar(i)
			err = m.charge(1)
			visit(captured)
		}
	}
	return int(m.Steps - before), err
}

// chargeLookup charges for finding a key in a dict. It assumes that all the keys have the same hash, because a script can
// choose keys that do.
func (m meter) chargeLookup(d *starlark.Dict, key starlark.Value) error {
	steps, err := m.chargeValue(key, scanned)
	if err != nil {
		return err
	}
	if _, isTuple := key.(starlark.Tuple); isTuple {
		return m.charge(multiplyPrices(steps, d.Len()))
	}
	return m.charge(d.Len() / 2)
}

// chargeSearch charges for comparing a value with each element of a list.
func (m meter) chargeSearch(list, v starlark.Value) error {
	steps, err := m.chargeValue(v, scanned)
	if err == nil {
		_, err = m.chargeValue(list, scanned)
	}
	if err != nil {
		return err
	}
	return m.charge(multiplyPrices(steps-1, starlark.Len(list)))
}

// chargeFind charges for the worst case of searching a string of length within for a string of length sought.
func (m meter) chargeFind(within, sought int) error {
	return m.charge(within/4 + within*min(sought, within)/512)
}

// show returns a value as str would.
func (m meter) show(v starlark.Value) (string, error) {
	if s, ok := v.(starlark.String); ok {
		return string(s), nil
	}
	steps, err := m.chargeValue(v, decoded)
	if err == nil {
		err = m.charge(3 * steps)
	}
	if err != nil {
		return "", err
	}
	return v.String(), nil
}

// An operation implements an operator or a built-in. It must charge for its work before it does the work.
type operation func(m meter, args starlark.Tuple) (starlark.Value, error)

func (op operation) builtin(name string) *starlark.Builtin {
	run := func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		if len(named) > 0 {
			return nil, errors.New(name + " takes no named arguments")
		}
		if err := (meter{thread}).charge(callSteps); err != nil {
			return nil, err
		}
		return checkLimits(op(meter{thread}, args))
	}
	return starlark.NewBuiltin(name, run)
}

// checkLimits passes on a result, unless it is a number or a string that is over the limit.
func checkLimits(v starlark.Value, err error) (starlark.Value, error) {
	switch v := v.(type) {
	case starlark.Int:
		if n, fits := v.Int64(); err == nil && (!fits || n > MaxInt || n < -MaxInt) {
			return nil, errLargeInt
		}
	case starlark.String:
		if err == nil && len(v) > MaxText {
			return nil, errLongText
		}
	}
	return v, err
}

// size returns the length of a string or a collection, and 0 for any other value.
func size(v starlark.Value) int { return max(0, starlark.Len(v)) }
