package dg

import (
	"slices"
	"strconv"
	"strings"
)

// A Variable is a named string. Its Name is in lower case.
type Variable struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Context keeps apart the variables of one name that an owner has for different heroes. One in context 0 is seen in all.
	Context int64 `json:"context,omitempty"`
}

// Variables is a list that is never changed in place, so a record that is being saved can share it.
type Variables []Variable

// anyContext makes find ignore contexts.
const anyContext = -1

func (all Variables) find(name string, context int64) int {
	// The latest is tried first, so that a variable in the wanted context hides an older one in context 0.
	for i := len(all) - 1; i >= 0; i-- {
		if v := &all[i]; v.Name == name && (v.Context == 0 || v.Context == context || context == anyContext) {
			return i
		}
	}
	return -1
}

// Get returns the value of a variable, whatever its context.
func (all Variables) Get(name string) (value string, isSet bool) {
	if i := all.find(strings.ToLower(name), anyContext); i >= 0 {
		return all[i].Value, true
	}
	return "", false
}

// With returns the variables with one added, in place of any that has its name and its context.
func (all Variables) With(v Variable) Variables {
	others := slices.DeleteFunc(slices.Clone(all), func(old Variable) bool { return old.Name == v.Name && old.Context == v.Context })
	return append(others, v)
}

func (all Variables) without(i int) Variables { return slices.Concat(all[:i], all[i+1:]) }

// variableOverhead is what a variable counts for against a limit, besides its name and its value.
const variableOverhead = 16

// Size returns the bytes that the variables count for against a limit.
func (all Variables) Size() (bytes int) {
	for i := range all {
		bytes += variableOverhead + len(all[i].Name) + len(all[i].Value)
	}
	return bytes
}

// A Memory is all that triggers keep on one hero, monster, thing or room. It is saved with its owner, and is replaced instead of
// being changed. A nil Memory is an empty one.
type Memory struct {
	Variables Variables `json:"variables,omitempty"`
	// Triggers has the IDs of the owner's triggers, if HasOwnTriggers is true. Otherwise it has those of its kind.
	Triggers       []string `json:"triggers,omitempty"`
	HasOwnTriggers bool     `json:"own_triggers,omitempty"`
	// TimerAt is when a thing's timer runs out, in the realm's time. It is 0 before the timer starts, and -1 afterwards.
	TimerAt int64 `json:"timer_at,omitempty"`
	// Remembered has the heroes whom a monster will recognise, and Hunted is the one whom it is looking for.
	Remembered []ID `json:"remembered,omitempty"`
	Hunted     ID   `json:"hunted,omitempty"`
}

// Value returns a copy of a memory, which may be nil.
func (m *Memory) Value() Memory {
	if m == nil {
		return Memory{}
	}
	return *m
}

// An ID is the number by which a script knows a hero, a monster, a thing or a room. The Host gives them out, and none is 0.
type ID int64

// refMark starts a value that stands for a hero, a monster, a thing or a room.
const refMark = "}"

// Ref returns the value of a variable that stands for what has the ID. It is empty for the ID 0.
func (id ID) Ref() string {
	if id == 0 {
		return ""
	}
	return refMark + id.String()
}

func (id ID) String() string { return strconv.FormatInt(int64(id), 10) }

// ParseRef reads a value that ID.Ref wrote.
func ParseRef(value string) (_ ID, isRef bool) {
	digits, hasMark := strings.CutPrefix(value, refMark)
	if !hasMark {
		return 0, false
	}
	return ParseID(digits), true
}

// CutRef splits a text at the first value in it that ID.Ref wrote. The ID is 0 if there is none.
func CutRef(text string) (before string, id ID, after string) {
	for from := 0; ; {
		i := strings.Index(text[from:], refMark)
		if i < 0 {
			return text, 0, ""
		}
		start := from + i
		after = strings.TrimLeft(strings.TrimPrefix(text[start+len(refMark):], "-"), "0123456789")
		from = len(text) - len(after)
		if id := ParseID(text[start:from]); id != 0 {
			return text[:start], id, after
		}
	}
}

// ParseID reads an ID, written either as a number or by ID.Ref. It returns 0 for anything else.
func ParseID(text string) ID {
	n, _ := strconv.ParseInt(strings.TrimPrefix(strings.TrimSpace(text), refMark), 10, 64)
	return ID(n)
}

// A script replaces variables in the values of variables. So in what a player types, the two characters that mean something to a
// script are swapped for characters that Unicode never assigns.
var (
	quoter   = strings.NewReplacer("%", "\ufdd0", refMark, "\ufdd1")
	unquoter = strings.NewReplacer("\ufdd0", "%", "\ufdd1", refMark)
)

// Quote makes a player's words safe to put in a variable. They can then never be run as part of the script.
func Quote(typed string) string { return quoter.Replace(typed) }

// Unquote undoes Quote, in text that is about to be shown.
func Unquote(text string) string { return unquoter.Replace(text) }
