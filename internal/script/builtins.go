package script

import (
	"errors"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"
)

var builtins = map[string]operation{
	"abs": library("abs", free), "bool": library("bool", free), "len": library("len", free), "type": library("type", free),
	"all": library("all", each(1)), "any": library("any", each(1)),
	"list": library("list", each(2)), "tuple": library("tuple", each(2)), "reversed": library("reversed", each(3)),
	"enumerate": library("enumerate", each(5)), "zip": library("zip", each(5)),
	"min": library("min", ordering(false)), "max": library("max", ordering(false)), "sorted": library("sorted", ordering(true)),
	"int": library("int", parsing), "range": makeRange, "str": str, "fail": fail,
}

// Builtins returns the names of the functions that every script has, sorted.
func Builtins() []string { return slices.Sorted(maps.Keys(builtins)) }

// A price pays for a call of one of the library's functions. It sees the arguments before the library has checked them.
type price func(m meter, receiver starlark.Value, args starlark.Tuple) error

func library(name string, pay price) operation {
	own := starlark.Universe[name].(*starlark.Builtin)
	return func(m meter, args starlark.Tuple) (starlark.Value, error) {
		if err := pay(m, nil, args); err != nil {
			return nil, err
		}
		return own.CallInternal(m.Thread, args, nil)
	}
}

func free(m meter, _ starlark.Value, _ starlark.Tuple) error { return m.charge(2) }

// each is so many steps for each element or byte of every argument.
func each(steps int) price {
	return func(m meter, _ starlark.Value, args starlark.Tuple) error {
		total := 6
		for _, arg := range args {
			total += 3 + times(steps, size(arg))
		}
		return m.charge(total)
	}
}

// whole is so many steps for each element or byte of the receiver.
func whole(steps int) price {
	return func(m meter, receiver starlark.Value, _ starlark.Tuple) error {
		return m.charge(4 + times(steps, size(receiver)))
	}
}

// ordering takes every comparison to be of the heaviest element.
func ordering(sorts bool) price {
	return func(m meter, _ starlark.Value, args starlark.Tuple) error {
		var all starlark.Value = args
		if len(args) == 1 {
			all = args[0]
		} else if sorts {
			return errors.New("sorted takes one list")
		}
		elements, is := all.(starlark.Iterable)
		if !is {
			return nil
		}
		heaviest := 0
		comparisons := size(all)
		for element := range starlark.Elements(elements) {
			steps, err := m.weigh(element, scanned)
			if err != nil {
				return err
			}
			heaviest = max(heaviest, steps)
		}
		if heaviest > 2 {
			heaviest *= maxDepth / 2
		}
		if sorts {
			comparisons *= 2 * bits.Len(uint(comparisons))
		}
		return m.charge(12 + times(heaviest, comparisons))
	}
}

func parsing(m meter, _ starlark.Value, args starlark.Tuple) error {
	if len(args) > 0 && size(args[0]) > 40 {
		return errors.New("int: that is too long to be a number")
	}
	return m.charge(40)
}

// makeRange pays for every number at once, so that no value is larger than what was paid for it.
func makeRange(m meter, args starlark.Tuple) (starlark.Value, error) {
	numbers, err := starlark.Universe["range"].(*starlark.Builtin).CallInternal(m.Thread, args, nil)
	if err != nil {
		return nil, err
	}
	return numbers, m.charge(8 + times(1, size(numbers)))
}

func str(m meter, args starlark.Tuple) (starlark.Value, error) {
	if len(args) != 1 {
		return nil, errors.New("str takes one value")
	}
	shown, err := m.show(args[0])
	return starlark.String(shown), err
}

func fail(m meter, args starlark.Tuple) (starlark.Value, error) {
	words := []string{"fail:"}
	for _, arg := range args {
		shown, err := m.show(arg)
		if err != nil {
			return nil, err
		}
		words = append(words, shown[:min(len(shown), maxCause)])
	}
	return nil, errors.New(strings.Join(words, " "))
}

// methods are those of the library's that a script may use, by type.
var methods = map[string]map[string]price{
	"string": {
		"lower": recasing, "upper": recasing, "capitalize": whole(2), "title": whole(2), "isdigit": whole(1), "isalpha": whole(1),
		"strip": stripping, "startswith": matching, "endswith": matching, "find": finding, "count": splitting,
		"split": splitting, "replace": replacing, "join": joining, "format": formatting,
	},
	"list": {"append": free, "extend": extending, "insert": whole(1), "pop": whole(1), "index": searching, "remove": searching},
	"dict": {"get": lookingUp, "pop": lookingUp, "keys": whole(1), "values": whole(3), "items": whole(4)},
}

// Methods returns the names of those of strings, lists and dicts, sorted.
func Methods() (names []string) {
	for _, ofType := range methods {
		names = slices.AppendSeq(names, maps.Keys(ofType))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func argument(args starlark.Tuple, i int) starlark.Value {
	if i < len(args) {
		return args[i]
	}
	return starlark.None
}

// recasing is cheap for ASCII, so that long talk does not use up a handler that asks for it in lower case again and again.
func recasing(m meter, s starlark.Value, _ starlark.Tuple) error {
	if err := m.charge(2 + size(s)/4); err != nil || !strings.ContainsFunc(string(s.(starlark.String)), func(r rune) bool { return r > unicode.MaxASCII }) {
		return err
	}
	return m.charge(size(s))
}

func stripping(m meter, s starlark.Value, args starlark.Tuple) error {
	return m.charge(times(size(s), 1+size(argument(args, 0))/8))
}

func matching(m meter, _ starlark.Value, args starlark.Tuple) error {
	_, err := m.weigh(argument(args, 0), scanned)
	return err
}

func finding(m meter, s starlark.Value, args starlark.Tuple) error {
	return m.findText(size(s), size(argument(args, 0)))
}

func splitting(m meter, s starlark.Value, args starlark.Tuple) error {
	if err := m.charge(6 + 2*size(s)); err != nil {
		return err
	}
	return finding(m, s, args)
}

func replacing(m meter, s starlark.Value, args starlark.Tuple) error {
	if err := splitting(m, s, args); err != nil {
		return err
	}
	old, _ := argument(args, 0).(starlark.String)
	return m.makeText(size(s) + strings.Count(string(s.(starlark.String)), string(old))*(size(argument(args, 1))-len(old)))
}

func joining(m meter, separator starlark.Value, args starlark.Tuple) error {
	parts, is := argument(args, 0).(starlark.Iterable)
	if err := m.charge(8 + times(2, size(argument(args, 0)))); err != nil || !is {
		return err
	}
	total := -size(separator)
	for part := range starlark.Elements(parts) {
		total += size(part) + size(separator)
	}
	if err := m.makeText(max(0, total)); err != nil {
		return err
	}
	return m.charge(max(0, total) / 8) // it grows as it goes
}

// formatting takes every field to be the heaviest argument.
func formatting(m meter, format starlark.Value, args starlark.Tuple) error {
	heaviest := 0
	for _, arg := range args {
		steps, err := m.weigh(arg, decoded)
		if err != nil {
			return err
		}
		heaviest = max(heaviest, steps)
	}
	return m.charge(size(format) + times(3*heaviest+len(args), strings.Count(string(format.(starlark.String)), "{")))
}

func extending(m meter, _ starlark.Value, args starlark.Tuple) error {
	return m.charge(4 + times(3, size(argument(args, 0))))
}

func searching(m meter, list starlark.Value, args starlark.Tuple) error {
	return m.search(list, argument(args, 0))
}

func lookingUp(m meter, d starlark.Value, args starlark.Tuple) error {
	return m.lookUp(d.(*starlark.Dict), argument(args, 0))
}

// A member is an allowed method of a string, a list or a dict, with its receiver.
type member struct {
	receiver starlark.Value
	name     string
}

func (b *member) Name() string          { return b.name }
func (b *member) String() string        { return "<method " + b.name + ">" }
func (b *member) Type() string          { return "method" }
func (b *member) Freeze()               { b.receiver.Freeze() }
func (b *member) Truth() starlark.Bool  { return true }
func (b *member) Hash() (uint32, error) { return 0, errors.New("a method cannot be a key") }

func (b *member) CallInternal(thread *starlark.Thread, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	m, all := meter{thread}, slices.Clip(args)
	if len(named) > 0 && b.name != "format" {
		return nil, errors.New(b.name + " takes no named arguments")
	}
	for _, pair := range named {
		all = append(all, pair[1])
	}
	if err := m.charge(2 * callSteps); err != nil {
		return nil, err
	} else if err := methods[b.receiver.Type()][b.name](m, b.receiver, all); err != nil {
		return nil, err
	}
	own, err := b.receiver.(starlark.HasAttrs).Attr(b.name)
	if err != nil {
		return nil, err
	}
	return checked(own.(*starlark.Builtin).CallInternal(thread, args, named))
}

func memberOf(m meter, args starlark.Tuple) (starlark.Value, error) {
	name := string(args[1].(starlark.String))
	if err := m.charge(3); err != nil {
		return nil, err
	} else if o, is := args[0].(object); is {
		return o.member(m, name)
	} else if methods[args[0].Type()][name] == nil {
		return nil, errors.New("a value of type " + args[0].Type() + " has no ." + name)
	}
	return &member{args[0], name}, nil
}
