// Package entity gives an identity to each thing, monster and ware of a realm. Buttons name their objects by identity,
// and package noun matches those names.
package entity

import (
	"strconv"
	"strings"
)

// An ID identifies one thing, monster or ware, and is never reused in its realm. It is 0 in the games where all things
// of one kind are alike.
type ID int64

// Ref returns the word that names the entity in a command, such as #12. A button sends that word, so it acts on what
// it showed or on nothing. Ref returns "" for the ID 0.
func (id ID) Ref() string {
	if id == 0 {
		return ""
	}
	var buffer [20]byte
	return string(strconv.AppendInt(append(buffer[:0], '#'), int64(id), 10))
}

// ParseRef reads a word that ID.Ref wrote.
func ParseRef(typed string) (id ID, isRef bool) {
	digits, hasMark := strings.CutPrefix(typed, "#")
	if !hasMark {
		return 0, false
	}
	number, err := strconv.ParseInt(digits, 10, 64)
	return ID(number), err == nil && number > 0
}

// IsRef reports whether a player has named something by its identity.
func IsRef(typed string) bool {
	_, isRef := ParseRef(typed)
	return isRef
}
