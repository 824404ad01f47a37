package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// These name the operators that have no token of their own. Each name starts with $, so that no script can refer to it.
const (
	opEnter  = "$enter"
	opHost   = "$host"
	opMember = "$."
	opIndex  = "$[]"
	opStore  = "$store"
	opSlice  = "$slice"
	opLoop   = "$loop"
	opMade   = "$made"
	opDict   = "$dict"
	opNamed  = "$named"
	opSpread = "$spread"
	opUnary  = "$unary"
	opPlace  = "$place"

	opDictLiteral = "$dictLiteral"
)

func opName(token syntax.Token) string { return "$" + token.String() }

// operators returns the operations that the rewriter's calls refer to, by name.
func operators() map[string]operation {
	ops := map[string]operation{
		opEnter: enter, opHost: fromHost, opMember: memberOf, opDict: makeDict, opDictLiteral: makeDictLiteral, opSpread: spread,
		opPlace: readPlace,
		opIndex: func(m meter, a starlark.Tuple) (starlark.Value, error) { return m.index(a[0], a[1]) },
		opStore: func(m meter, a starlark.Tuple) (starlark.Value, error) {
			return assignTarget{Value: a[0], meter: m}, nil
		},
		opSlice: func(m meter, a starlark.Tuple) (starlark.Value, error) {
			if s, ok := a[0].(starlark.String); ok {
				return s, m.charge(4 + len(s)/4)
			}
			return a[0], m.charge(4 + 2*size(a[0]))
		},
		opLoop:  func(m meter, a starlark.Tuple) (starlark.Value, error) { return a[0], m.charge(2) },
		opMade:  func(m meter, a starlark.Tuple) (starlark.Value, error) { return a[0], m.charge(3 + size(a[0])) },
		opNamed: func(m meter, a starlark.Tuple) (starlark.Value, error) { return a[0], m.charge(maxArguments) },
	}
	for _, token := range []syntax.Token{syntax.PLUS, syntax.MINUS, syntax.TILDE} {
		ops[opUnary+opName(token)] = func(_ meter, a starlark.Tuple) (starlark.Value, error) { return starlark.Unary(token, a[0]) }
	}
	for _, token := range []syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE} {
		ops[opName(token)] = func(m meter, a starlark.Tuple) (starlark.Value, error) { return m.compare(token, a[0], a[1]) }
	}
	for _, token := range []syntax.Token{syntax.IN, syntax.NOT_IN} {
		ops[opName(token)] = func(m meter, a starlark.Tuple) (starlark.Value, error) { return m.contains(token, a[0], a[1]) }
	}
	for token := syntax.PLUS; token <= syntax.GTGT; token++ {
		augmented := opName(token - syntax.PLUS + syntax.PLUS_EQ)
		ops[opName(token)] = func(m meter, a starlark.Tuple) (starlark.Value, error) { return m.binary(token, a[0], a[1]) }
		ops[augmented] = func(m meter, a starlark.Tuple) (starlark.Value, error) { return m.augment(token, a[0], a[1]) }
		ops[opIndex+augmented] = func(m meter, a starlark.Tuple) (starlark.Value, error) {
			read := a[0].(starlark.Tuple)
			container := read[0]
			key := read[1]
			old := read[2]
			v, err := checkLimits(m.augment(token, old, a[1]))
			if err != nil {
				return nil, err
			}
			return starlark.None, assignTarget{Value: container, meter: m}.SetKey(key, v)
		}
	}
	return ops
}

// readPlace returns the container, the key and the current value for an assignment such as x[key] += y.
func readPlace(m meter, a starlark.Tuple) (starlark.Value, error) {
	old, err := m.index(a[0], a[1])
	return starlark.Tuple{a[0], a[1], old}, err
}

// enter runs at the start of each function. It limits the depth of calls, and charges for the function's frame.
func enter(m meter, a starlark.Tuple) (starlark.Value, error) {
	if m.CallStackDepth() > maxCalls {
		return nil, fmt.Errorf("calls go only %d deep", maxCalls)
	}
	steps, _ := starlark.AsInt32(a[0])
	return starlark.None, m.charge(steps + m.CallStackDepth()/2)
}

// spread charges for *args or **kwargs in a call, including the dict into which the callee may collect them.
func spread(m meter, a starlark.Tuple) (starlark.Value, error) {
	if size(a[0]) > maxArguments {
		return nil, errManyArguments
	}
	if d, ok := a[0].(*starlark.Dict); ok {
		for _, key := range d.Keys() {
			if err := m.charge(2*maxArguments + size(key)/2); err != nil {
				return nil, err
			}
		}
	}
	return a[0], m.charge(4 + 2*size(a[0]))
}

func (m meter) binary(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	var err error
	_, xIsInt := x.(starlark.Int)
	_, yIsInt := y.(starlark.Int)
	format, isText := x.(starlark.String)
	switch {
	case xIsInt && yIsInt && op != syntax.PLUS && op != syntax.MINUS:
		// The library uses big integers for some of these operators.
		err = m.charge(4)
	case op == syntax.PLUS && isText:
		err = m.chargeText(size(x) + size(y))
	case op == syntax.PLUS:
		err = m.charge(size(x) + size(y))
	case op == syntax.STAR && xIsInt:
		err = m.chargeRepeat(y, x)
	case op == syntax.STAR && yIsInt:
		err = m.chargeRepeat(x, y)
	case op == syntax.PERCENT && isText:
		return m.interpolate(string(format), y)
	case op == syntax.PIPE && !xIsInt:
		return m.union(new(starlark.Dict), x, y)
	}
	if err != nil {
		return nil, err
	}
	return starlark.Binary(op, x, y)
}

// union implements | for dicts. It copies the entries of each of dicts, in order, to into.
func (m meter) union(into *starlark.Dict, dicts ...starlark.Value) (starlark.Value, error) {
	for _, v := range dicts {
		d, isDict := v.(*starlark.Dict)
		if !isDict {
			return nil, errors.New("| is only for two numbers or two dicts")
		}
		if err := m.charge(dictSteps + 4*d.Len()); err != nil {
			return nil, err
		}
		for _, entry := range d.Items() {
			if err := (assignTarget{Value: into, meter: m}).SetKey(entry[0], entry[1]); err != nil {
				return nil, err
			}
		}
	}
	return into, nil
}

func (m meter) chargeRepeat(what, count starlark.Value) error {
	n, _ := starlark.AsInt32(count)
	total := multiplyPrices(size(what), max(0, n))
	if _, isText := what.(starlark.String); isText {
		return m.chargeText(total)
	}
	return m.charge(2 + total)
}

// augment implements operators such as +=. It differs from binary only in that += changes a list in place, and |=
// changes a dict in place.
func (m meter) augment(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if list, ok := x.(*starlark.List); ok && op == syntax.PLUS {
		_, err := (&libraryMethod{receiver: list, name: "extend"}).CallInternal(m.Thread, starlark.Tuple{y}, nil)
		return list, err
	}
	if d, ok := x.(*starlark.Dict); ok && op == syntax.PIPE {
		return m.union(d, y)
	}
	return m.binary(op, x, y)
}

// interpolate implements % for strings. It allows only %s, %d and %%, because other conversions involve floats.
func (m meter) interpolate(format string, operand starlark.Value) (starlark.Value, error) {
	values, isTuple := operand.(starlark.Tuple)
	if !isTuple {
		values = starlark.Tuple{operand}
	}
	var out strings.Builder
	for format != "" {
		plain, rest, found := strings.Cut(format, "%")
		shown := ""
		err := m.charge(3 + len(plain)/16)
		switch {
		case err != nil || !found:
		case strings.HasPrefix(rest, "%"):
			shown = "%"
		case !strings.HasPrefix(rest, "s") && !strings.HasPrefix(rest, "d"):
			err = errors.New("a format has only %s, %d and %%")
		case len(values) == 0:
			err = errors.New("there are too few values for the format")
		case rest[0] == 'd' && values[0].Type() != "int":
			err = errors.New("%d needs a number, not a value of type " + values[0].Type())
		default:
			shown, err = m.show(values[0])
			values = values[1:]
		}
		if err == nil && out.Len()+len(plain)+len(shown) > MaxText {
			err = errLongText
		} else if err == nil {
			err = m.charge(len(shown) / 8)
		}
		if err != nil {
			return nil, err
		}
		out.WriteString(plain)
		out.WriteString(shown)
		format = rest[min(1, len(rest)):]
	}
	if _, isDict := operand.(*starlark.Dict); len(values) > 0 && !isDict {
		return nil, errors.New("there are too many values for the format")
	}
	return starlark.String(out.String()), nil
}

func (m meter) compare(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	for _, v := range [...]starlark.Value{x, y} {
		steps, err := m.chargeValue(v, scanned)
		if err == nil && steps > 2 && op != syntax.EQL && op != syntax.NEQ {
			// The library compares each level of a list for equality, and then again for order.
			err = m.charge(steps * maxDepth / 2)
		}
		if err != nil {
			return nil, err
		}
	}
	holds, err := starlark.Compare(op, x, y)
	return starlark.Bool(holds), err
}

func (m meter) contains(op syntax.Token, x, within starlark.Value) (starlark.Value, error) {
	var err error
	switch within := within.(type) {
	case starlark.String:
		err = m.chargeFind(len(within), size(x))
	case *starlark.Dict:
		err = m.chargeLookup(within, x)
	case *starlark.List, starlark.Tuple:
		err = m.chargeSearch(within, x)
	}
	if err != nil {
		return nil, err
	}
	return starlark.Binary(op, x, within)
}

func (m meter) index(x, key starlark.Value) (starlark.Value, error) {
	switch x := x.(type) {
	case *starlark.Dict:
		if err := m.chargeLookup(x, key); err != nil {
			return nil, err
		}
		v, found, err := x.Get(key)
		if err != nil || found {
			return v, err
		}
		shown, err := m.show(starlark.Tuple{key})
		if err != nil {
			return nil, err
		}
		return nil, errors.New("the dict has no key " + shown[1:len(shown)-2])
	case starlark.Indexable:
		i, err := resolveIndex(x, key)
		if err != nil {
			return nil, err
		}
		return x.Index(i), nil
	}
	return nil, errors.New("a value of type " + x.Type() + " cannot be indexed")
}

// resolveIndex converts a key, which may be negative, to an index within x.
func resolveIndex(x starlark.Indexable, key starlark.Value) (int, error) {
	i, err := starlark.AsInt32(key)
	switch {
	case err != nil:
		return 0, errors.New("an index must be a number, not " + key.Type())
	case i < -x.Len() || i >= x.Len():
		return 0, fmt.Errorf("index %d is out of range: the %s has length %d", i, x.Type(), x.Len())
	case i < 0:
		i += x.Len()
	}
	return i, nil
}

// An assignTarget wraps x in the assignment x[key] = value, so that the assignment is charged for. It exists only for that one
// instruction.
type assignTarget struct {
	starlark.Value
	meter meter
}

func (assignTarget) Get(starlark.Value) (starlark.Value, bool, error) { return nil, false, nil }

func (s assignTarget) SetKey(key, v starlark.Value) error {
	switch x := s.Value.(type) {
	case *starlark.Dict:
		// The lookup is charged twice, because the key is hashed again when the table grows.
		for range 2 {
			if err := s.meter.chargeLookup(x, key); err != nil {
				return err
			}
		}
		if err := s.meter.charge(8); err != nil {
			return err
		}
		return x.SetKey(key, v)
	case *starlark.List:
		i, err := resolveIndex(x, key)
		if err != nil {
			return err
		}
		return x.SetIndex(i, v)
	}
	return errors.New("a value of type " + s.Type() + " cannot be changed")
}

// makeDict builds a dict from a list of pairs.
func makeDict(m meter, a starlark.Tuple) (starlark.Value, error) {
	if err := m.charge(dictSteps); err != nil {
		return nil, err
	}
	pairs := a[0].(*starlark.List)
	made := assignTarget{Value: new(starlark.Dict), meter: m}
	for i := range pairs.Len() {
		pair := pairs.Index(i).(starlark.Tuple)
		if err := made.SetKey(pair[0], pair[1]); err != nil {
			return nil, err
		}
	}
	return made.Value, nil
}

// makeDictLiteral is like makeDict, but refuses a repeated key, as Starlark requires of a dict literal.
func makeDictLiteral(m meter, a starlark.Tuple) (starlark.Value, error) {
	made, err := makeDict(m, a)
	if err == nil && size(made) < size(a[0]) {
		return nil, errors.New("the dict has a duplicate key")
	}
	return made, err
}
