// Package entity gives an identity to each thing, monster and ware of a realm.
package entity

import (
	"strconv"
	"strings"
)

// An ID is the identity of one thing, monster or ware in a realm. No other there ever has the same.
// It is 0 in the games where things of one kind are all alike.
type ID int64

// Ref returns the word that names the entity in a command, such as #12. Buttons send it, so that they
// act on what they show or on nothing. It is empty for the ID 0.
func (id ID) Ref() string {
	if id == 0 {
		return ""
	}
	var buffer [20]byte
	return string(strconv.AppendInt(append(buffer[:0], '#'), int64(id), 10))
}

// ParseRef reads what Ref wrote.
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

// StaleRef refuses a button whose thing or monster has gone.
const StaleRef = "That is no longer there."
