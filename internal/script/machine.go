package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A Value passes between a host and a script. It is nil, a bool, an int, a string, a []Value, an Object or a bound
// method.
type Value = any

// A Pair is a Value that a script gets as a tuple.
type Pair [2]Value

// A Class describes one type of Object that a host offers to scripts.
type Class struct {
	Name string
	// Show returns the text that str gives for an object.
	Show    func(self any) string
	Fields  map[string]func(self any) (Value, error)
	Methods map[string]*Method
}

// An Object is a value that belongs to the host. Two objects are equal if they have the same Class and Self, so Self
// must be comparable.
type Object struct {
	Class *Class
	Self  any
}

// A BoundMethod is a Method together with the self that it is called on. A script sees it as a function.
type BoundMethod struct {
	Self   any
	Method *Method
}

// A Method is a function that the host implements.
type Method struct {
	Name   string
	Params []Param
	// Steps is charged before the method runs. The method can call Machine.Charge for more.
	Steps int
	// Do is given one value of the right kind for each of the Params.
	Do func(self any, args []Value) (Value, error)
}

// A Param is a parameter of a Method.
type Param struct {
	Name     string
	Kind     Kind
	Optional bool
	Default  Value
}

// A Kind says which values a Param accepts. Its text appears in error messages.
type Kind string

// These are the kinds of parameter.
const (
	String    Kind = "a string"
	AnyAsText Kind = "anything, as str shows it"
	Int       Kind = "a number"
	AnyAsBool Kind = "anything, as if does"
	Scalar    Kind = "None, True, False, a number or a string"
	List      Kind = "a list of numbers, strings or objects"
	AnyObject Kind = "an object"
)

// A Machine runs calls, one at a time. The zero value is ready to use.
type Machine struct {
	thread starlark.Thread
	names  func(string) Value
}

const machineKey = "machine"

func (m *Machine) start(names func(string) Value) {
	if m.thread.Local(machineKey) == nil {
		m.thread.SetLocal(machineKey, m)
		m.thread.SetMaxExecutionSteps(MaxSteps)
	}
	m.thread.Uncancel()
	m.thread.Steps = 0
	m.names = names
}

// Call runs a function for at most MaxSteps, and reports whether it returned False. The function names supplies the
// value of each of the dialect's Names.
func (m *Machine) Call(f *Function, names func(string) Value, args ...Value) (refused bool, failure *Error) {
	defer func() {
		m.names = nil
		if cause := recover(); cause != nil {
			failure = panicError(cause)
		}
	}()
	m.start(names)
	given := make(starlark.Tuple, len(args))
	for i, arg := range args {
		given[i] = toScript(arg)
	}
	result, err := starlark.Call(&m.thread, f.code, given, nil)
	if err != nil {
		return false, m.explain(err)
	}
	return result == starlark.False, nil
}

// Charge adds steps to the current call. A method or a field whose work varies calls it, and must return any error that
// it gets.
func (m *Machine) Charge(steps int) error { return meter{&m.thread}.charge(steps) }

// StepsUsed returns the steps used by the current call, or by the previous call if none is running.
func (m *Machine) StepsUsed() int { return int(min(m.thread.Steps, MaxSteps)) }

// explain converts an error from the library to an Error at the innermost line of the script.
func (m *Machine) explain(err error) *Error {
	line := int32(1)
	cause := err.Error()
	if failed, ok := errors.AsType[*starlark.EvalError](err); ok {
		for _, frame := range failed.CallStack {
			if frame.Pos.Line > 0 {
				line = frame.Pos.Line
			}
		}
	}
	if m.StepsUsed() == MaxSteps {
		cause = errSteps.Error()
	} else if strings.Contains(cause, " frozen ") {
		cause += ": what the top level makes cannot change, so keep state in flags"
	}
	return errorAt(line, cause)
}

// A hostName is a placeholder for one of a dialect's Names. The rewriter wraps each use of such a name in a call of
// fromHost, so a script never holds the placeholder itself.
type hostName string

func (n hostName) String() string      { return string(n) }
func (hostName) Type() string          { return "name" }
func (hostName) Freeze()               {}
func (hostName) Truth() starlark.Bool  { return true }
func (hostName) Hash() (uint32, error) { return 0, nil }

func fromHost(m meter, args starlark.Tuple) (starlark.Value, error) {
	name, ok := args[0].(hostName)
	if !ok {
		// The script has its own variable with the same name.
		return args[0], nil
	}
	names := m.Local(machineKey).(*Machine).names
	if names == nil {
		return nil, errors.New(string(name) + " can be used only inside a handler")
	}
	return toScript(names(string(name))), m.charge(callSteps)
}

func toScript(v Value) starlark.Value {
	switch v := v.(type) {
	case nil:
		return starlark.None
	case bool:
		return starlark.Bool(v)
	case int:
		return starlark.MakeInt(min(max(v, -MaxInt), MaxInt))
	case string:
		return starlark.String(v[:min(len(v), MaxText)])
	case Object:
		return object{v}
	case Pair:
		return starlark.Tuple{toScript(v[0]), toScript(v[1])}
	case BoundMethod:
		return &boundValue{v.Self, v.Method}
	}
	var all []starlark.Value
	for _, element := range v.([]Value) {
		all = append(all, toScript(element))
	}
	return starlark.NewList(all)
}

// An object is an Object as a Starlark value.
type object struct{ Object }

func (o object) String() string        { return o.Class.Show(o.Self) }
func (o object) Type() string          { return o.Class.Name }
func (o object) Freeze()               {}
func (o object) Truth() starlark.Bool  { return true }
func (o object) Hash() (uint32, error) { return 0, errors.New("a key cannot be of type " + o.Type()) }

func (o object) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, errors.New("values of type " + o.Type() + " have no order")
	}
	return (o == other.(object)) == (op == syntax.EQL), nil
}

func (o object) member(m meter, name string) (starlark.Value, error) {
	if method := o.Class.Methods[name]; method != nil {
		return &boundValue{o.Self, method}, nil
	}
	if o.Class.Fields[name] == nil {
		return nil, errors.New("a value of type " + o.Type() + " has no ." + name)
	}
	if err := m.charge(callSteps); err != nil {
		return nil, err
	}
	v, err := o.Class.Fields[name](o.Self)
	return toScript(v), err
}

// A boundValue is a host's bound method as a Starlark value.
type boundValue struct {
	self   any
	method *Method
}

func (b *boundValue) Name() string          { return b.method.Name }
func (b *boundValue) String() string        { return "<method>" }
func (b *boundValue) Type() string          { return "method" }
func (b *boundValue) Freeze()               {}
func (b *boundValue) Truth() starlark.Bool  { return true }
func (b *boundValue) Hash() (uint32, error) { return 0, errors.New("a method cannot be a key") }

func (b *boundValue) CallInternal(thread *starlark.Thread, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	m := meter{thread}
	if err := m.charge(3*callSteps + b.method.Steps); err != nil {
		return nil, err
	}
	values, err := b.bindArguments(m, args, named)
	if err != nil {
		return nil, err
	}
	result, err := b.method.Do(b.self, values)
	return toScript(result), err
}

// bindArguments matches a call's arguments to the method's parameters, and converts each one to the parameter's Kind.
func (b *boundValue) bindArguments(m meter, args starlark.Tuple, named []starlark.Tuple) ([]Value, error) {
	params := b.method.Params
	if len(args) > len(params) {
		return nil, b.usageError("has too many arguments")
	}
	given := make(starlark.Tuple, len(params))
	values := make([]Value, len(params))
	copy(given, args)
	for _, pair := range named {
		name := string(pair[0].(starlark.String))
		i := slices.IndexFunc(params, func(p Param) bool { return p.Name == name })
		if i < 0 || given[i] != nil {
			return nil, b.usageError("has no place for " + name)
		}
		given[i] = pair[1]
	}
	for i, param := range params {
		values[i] = param.Default
		if given[i] == nil && param.Optional {
			continue
		}
		if given[i] == nil {
			return nil, b.usageError("needs its " + param.Name)
		}
		v, fits, err := m.toHost(given[i], param.Kind)
		if err != nil {
			return nil, err
		}
		if !fits {
			return nil, b.usageError(fmt.Sprintf("needs %s for %s, not a value of type %s", param.Kind, param.Name, given[i].Type()))
		}
		values[i] = v
	}
	return values, nil
}

func (b *boundValue) usageError(how string) error {
	return errors.New(b.method.Signature() + " " + how)
}

// Signature returns the method as the documentation writes it, such as give(item, bound=False).
func (m *Method) Signature() string {
	var params []string
	for _, p := range m.Params {
		if p.Optional {
			p.Name += "=" + toScript(p.Default).String()
		}
		params = append(params, p.Name)
	}
	return m.Name + "(" + strings.Join(params, ", ") + ")"
}

// element is the Kind of the elements of a List.
const element Kind = "element"

// toHost converts a script's value for the host, and reports whether the value is of the wanted kind.
func (m meter) toHost(v starlark.Value, kind Kind) (converted Value, fits bool, err error) {
	switch kind {
	case AnyAsBool:
		return bool(v.Truth()), true, nil
	case AnyAsText:
		converted, err = m.show(v)
		return converted, true, err
	}
	isScalar := kind == Scalar || kind == element
	switch v := v.(type) {
	case starlark.NoneType:
		return nil, isScalar, nil
	case starlark.Bool:
		return bool(v), isScalar, nil
	case starlark.Int:
		n, _ := v.Int64()
		return int(n), isScalar || kind == Int, nil
	case starlark.String:
		return string(v), isScalar || kind == String, m.charge(len(v) / int(scanned))
	case object:
		return v.Object, kind == AnyObject || kind == element, nil
	case starlark.Indexable:
		if err := m.charge(multiplyPrices(4, v.Len())); err != nil || kind != List {
			return nil, false, err
		}
		all := make([]Value, v.Len())
		for i := range all {
			all[i], fits, err = m.toHost(v.Index(i), element)
			if err != nil || !fits {
				return nil, false, err
			}
		}
		return all, true, nil
	}
	return nil, false, nil
}
