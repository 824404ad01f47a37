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

// Prices, in steps.
const (
	callSteps = 5  // of any operator or built-in, besides what it works through
	dictSteps = 24 // of an empty one
)

// A rate is how many bytes of a string a step pays for.
type rate int

const (
	scanned rate = 32 // compared, hashed or copied
	decoded rate = 1  // read a letter at a time
)

// A meter charges work to the same count as the library's instructions.
type meter struct{ *starlark.Thread }

func (m meter) charge(steps int) error {
	if steps > MaxSteps-int(m.Steps) {
		m.Steps = MaxSteps
		return errSteps
	}
	m.Steps += uint64(steps)
	return nil
}

// times multiplies two prices, with no overflow on any machine.
func times(a, b int) int { return min(a, MaxSteps+1) * min(b, MaxSteps+1) }

// makeText pays for a string that is about to be built.
func (m meter) makeText(size int) error {
	if size > MaxText {
		return errLongText
	}
	return m.charge(size / 16)
}

// weigh pays for one visit to every part of a value, by every path, and returns that price.
// Whatever the library then does with it in one pass is bounded, however its parts are shared.
func (m meter) weigh(v starlark.Value, r rate) (int, error) { return m.walk(v, r, false, 0) }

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
				err = m.lookUp(v, entry[0]) // as comparing two does
			}
			visit(entry[0])
		}
	case *member:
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

// lookUp pays for finding a key as if all of a dict's keys had one hash, since a script can choose such.
func (m meter) lookUp(d *starlark.Dict, key starlark.Value) error {
	steps, err := m.weigh(key, scanned)
	if _, isTuple := key.(starlark.Tuple); err != nil {
		return err
	} else if isTuple {
		return m.charge(times(steps, d.Len()))
	}
	return m.charge(d.Len() / 2)
}

// search pays for comparing a value with each of a list's.
func (m meter) search(list, v starlark.Value) error {
	steps, err := m.weigh(v, scanned)
	if err == nil {
		_, err = m.weigh(list, scanned)
	}
	if err != nil {
		return err
	}
	return m.charge(times(steps-1, starlark.Len(list)))
}

// findText pays for the worst that looking for one string in another can take.
func (m meter) findText(within, sought int) error {
	return m.charge(within/4 + within*min(sought, within)/512)
}

// show returns a value as str would.
func (m meter) show(v starlark.Value) (string, error) {
	if s, is := v.(starlark.String); is {
		return string(s), nil
	}
	steps, err := m.weigh(v, decoded)
	if err == nil {
		err = m.charge(3 * steps)
	}
	if err != nil {
		return "", err
	}
	return v.String(), nil
}

// An operation is an operator or a built-in. It pays before it works.
type operation func(m meter, args starlark.Tuple) (starlark.Value, error)

func (op operation) builtin(name string) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		if len(named) > 0 {
			return nil, errors.New(name + " takes no named arguments")
		} else if err := (meter{thread}).charge(callSteps); err != nil {
			return nil, err
		}
		return checked(op(meter{thread}, args))
	})
}

// checked keeps every number and string that a script can hold within the limits.
func checked(v starlark.Value, err error) (starlark.Value, error) {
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

// size is that of a string or a collection, and otherwise 0.
func size(v starlark.Value) int { return max(0, starlark.Len(v)) }
