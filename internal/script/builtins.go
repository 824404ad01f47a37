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

// builtins lists the functions that every script has. Most are the library's builtin, with a price added.
var builtins = map[string]operation{
	"abs":       priced("abs", fixedPrice),
	"all":       priced("all", perElement(1)),
	"any":       priced("any", perElement(1)),
	"bool":      priced("bool", fixedPrice),
	"enumerate": priced("enumerate", perElement(5)),
	"fail":      fail,
	"int":       priced("int", priceInt),
	"len":       priced("len", fixedPrice),
	"list":      priced("list", perElement(2)),
	"max":       priced("max", priceOrdering(false)),
	"min":       priced("min", priceOrdering(false)),
	"range":     makeRange,
	"reversed":  priced("reversed", perElement(3)),
	"sorted":    priced("sorted", priceOrdering(true)),
	"str":       str,
	"tuple":     priced("tuple", perElement(2)),
	"type":      priced("type", fixedPrice),
	"zip":       priced("zip", perElement(5)),
}

// Builtins returns the names of the functions that every script has, sorted.
func Builtins() []string { return slices.Sorted(maps.Keys(builtins)) }

// A price charges for a call of one of the library's functions. It sees the arguments before the library has checked
// them, so they may be of any number and type.
type price func(m meter, receiver starlark.Value, args starlark.Tuple) error

func priced(name string, pay price) operation {
	builtin := starlark.Universe[name].(*starlark.Builtin)
	return func(m meter, args starlark.Tuple) (starlark.Value, error) {
		if err := pay(m, nil, args); err != nil {
			return nil, err
		}
		return builtin.CallInternal(m.Thread, args, nil)
	}
}

func fixedPrice(m meter, _ starlark.Value, _ starlark.Tuple) error { return m.charge(2) }

// perElement returns a price of the given steps for each element or byte of every argument.
func perElement(steps int) price {
	return func(m meter, _ starlark.Value, args starlark.Tuple) error {
		total := 6
		for _, arg := range args {
			total += 3 + multiplyPrices(steps, size(arg))
		}
		return m.charge(total)
	}
}

// perReceiverElement returns a price of the given steps for each element or byte of the receiver.
func perReceiverElement(steps int) price {
	return func(m meter, receiver starlark.Value, _ starlark.Tuple) error {
		return m.charge(4 + multiplyPrices(steps, size(receiver)))
	}
}

// priceOrdering returns the price of min and max, or of sorted if sorts is true. It assumes that every comparison involves
// the most expensive element.
func priceOrdering(sorts bool) price {
	return func(m meter, _ starlark.Value, args starlark.Tuple) error {
		var all starlark.Value = args
		if len(args) == 1 {
			all = args[0]
		} else if sorts {
			return errors.New("sorted takes one list")
		}
		elements, isIterable := all.(starlark.Iterable)
		if !isIterable {
			return nil
		}
		heaviest := 0
		comparisons := size(all)
		for element := range starlark.Elements(elements) {
			steps, err := m.chargeValue(element, scanned)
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
		return m.charge(12 + multiplyPrices(heaviest, comparisons))
	}
}

func priceInt(m meter, _ starlark.Value, args starlark.Tuple) error {
	if len(args) > 0 && size(args[0]) > 40 {
		return errors.New("int: that is too long to be a number")
	}
	return m.charge(40)
}

// makeRange charges for all the numbers of a range at once. Other prices rely on no value being larger than what was
// paid for it.
func makeRange(m meter, args starlark.Tuple) (starlark.Value, error) {
	numbers, err := starlark.Universe["range"].(*starlark.Builtin).CallInternal(m.Thread, args, nil)
	if err != nil {
		return nil, err
	}
	return numbers, m.charge(8 + multiplyPrices(1, size(numbers)))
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

// methods lists, by type, the library's methods that a script may use, with their prices.
var methods = map[string]map[string]price{
	"string": {
		"capitalize": perReceiverElement(2),
		"count":      priceSplit,
		"endswith":   priceAffix,
		"find":       priceFind,
		"format":     priceFormat,
		"isalpha":    perReceiverElement(1),
		"isdigit":    perReceiverElement(1),
		"join":       priceJoin,
		"lower":      priceChangeCase,
		"replace":    priceReplace,
		"split":      priceSplit,
		"startswith": priceAffix,
		"strip":      priceStrip,
		"title":      perReceiverElement(2),
		"upper":      priceChangeCase,
	},
	"list": {
		"append": fixedPrice,
		"extend": priceExtend,
		"index":  priceSearch,
		"insert": perReceiverElement(1),
		"pop":    perReceiverElement(1),
		"remove": priceSearch,
	},
	"dict": {
		"get":    priceLookup,
		"items":  perReceiverElement(4),
		"keys":   perReceiverElement(1),
		"pop":    priceLookup,
		"values": perReceiverElement(3),
	},
}

// Methods returns the sorted names of the methods that strings, lists and dicts have.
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

// priceChangeCase is the price of lower and upper. It is low for ASCII, so that a handler can afford to convert a player's
// long speech many times.
func priceChangeCase(m meter, s starlark.Value, _ starlark.Tuple) error {
	if err := m.charge(2 + size(s)/4); err != nil {
		return err
	}
	isASCII := !strings.ContainsFunc(string(s.(starlark.String)), func(r rune) bool { return r > unicode.MaxASCII })
	if isASCII {
		return nil
	}
	return m.charge(size(s))
}

func priceStrip(m meter, s starlark.Value, args starlark.Tuple) error {
	return m.charge(multiplyPrices(size(s), 1+size(argument(args, 0))/8))
}

func priceAffix(m meter, _ starlark.Value, args starlark.Tuple) error {
	_, err := m.chargeValue(argument(args, 0), scanned)
	return err
}

func priceFind(m meter, s starlark.Value, args starlark.Tuple) error {
	return m.chargeFind(size(s), size(argument(args, 0)))
}

func priceSplit(m meter, s starlark.Value, args starlark.Tuple) error {
	if err := m.charge(6 + 2*size(s)); err != nil {
		return err
	}
	return priceFind(m, s, args)
}

func priceReplace(m meter, s starlark.Value, args starlark.Tuple) error {
	if err := priceSplit(m, s, args); err != nil {
		return err
	}
	old, _ := argument(args, 0).(starlark.String)
	return m.chargeText(size(s) + strings.Count(string(s.(starlark.String)), string(old))*(size(argument(args, 1))-len(old)))
}

func priceJoin(m meter, separator starlark.Value, args starlark.Tuple) error {
	parts, isIterable := argument(args, 0).(starlark.Iterable)
	if err := m.charge(8 + multiplyPrices(2, size(argument(args, 0)))); err != nil || !isIterable {
		return err
	}
	total := -size(separator)
	for part := range starlark.Elements(parts) {
		total += size(part) + size(separator)
	}
	if err := m.chargeText(max(0, total)); err != nil {
		return err
	}
	// The library copies the result several times as its buffer grows.
	return m.charge(max(0, total) / 8)
}

// priceFormat is the price of format. It assumes that every field shows the most expensive argument.
func priceFormat(m meter, format starlark.Value, args starlark.Tuple) error {
	heaviest := 0
	for _, arg := range args {
		steps, err := m.chargeValue(arg, decoded)
		if err != nil {
			return err
		}
		heaviest = max(heaviest, steps)
	}
	return m.charge(size(format) + multiplyPrices(3*heaviest+len(args), strings.Count(string(format.(starlark.String)), "{")))
}

func priceExtend(m meter, _ starlark.Value, args starlark.Tuple) error {
	return m.charge(4 + multiplyPrices(3, size(argument(args, 0))))
}

func priceSearch(m meter, list starlark.Value, args starlark.Tuple) error {
	return m.chargeSearch(list, argument(args, 0))
}

func priceLookup(m meter, d starlark.Value, args starlark.Tuple) error {
	return m.chargeLookup(d.(*starlark.Dict), argument(args, 0))
}

// A libraryMethod is an allowed method of a string, a list or a dict, with its receiver.
type libraryMethod struct {
	receiver starlark.Value
	name     string
}

func (b *libraryMethod) Name() string          { return b.name }
func (b *libraryMethod) String() string        { return "<method " + b.name + ">" }
func (b *libraryMethod) Type() string          { return "method" }
func (b *libraryMethod) Freeze()               { b.receiver.Freeze() }
func (b *libraryMethod) Truth() starlark.Bool  { return true }
func (b *libraryMethod) Hash() (uint32, error) { return 0, errors.New("a method cannot be a key") }

func (b *libraryMethod) CallInternal(thread *starlark.Thread, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	m := meter{thread}
	all := slices.Clip(args)
	if len(named) > 0 && b.name != "format" {
		return nil, errors.New(b.name + " takes no named arguments")
	}
	for _, pair := range named {
		all = append(all, pair[1])
	}
	if err := m.charge(2 * callSteps); err != nil {
		return nil, err
	}
	if err := methods[b.receiver.Type()][b.name](m, b.receiver, all); err != nil {
		return nil, err
	}
	builtin, err := b.receiver.(starlark.HasAttrs).Attr(b.name)
	if err != nil {
		return nil, err
	}
	return checkLimits(builtin.(*starlark.Builtin).CallInternal(thread, args, named))
}

// memberOf implements x.name.
func memberOf(m meter, args starlark.Tuple) (starlark.Value, error) {
	name := string(args[1].(starlark.String))
	if err := m.charge(3); err != nil {
		return nil, err
	}
	if o, ok := args[0].(object); ok {
		return o.member(m, name)
	}
	if methods[args[0].Type()][name] == nil {
		return nil, errors.New("a value of type " + args[0].Type() + " has no ." + name)
	}
	return &libraryMethod{args[0], name}, nil
}
