package hooks

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/games/realm/state"
	"catacomb/internal/script"
	"catacomb/internal/text"
)

// maxEntryText limits an entry of a list, in bytes.
const maxEntryText = 1000

// A pendingList is a list as a run will leave it.
type pendingList struct {
	key     string
	entries []string
}

// listNamed returns the key and the entries of one of an object's lists.
func listNamed(object flagged, name script.Value) (x *run, list pendingList, err error) {
	x, holder := object.flagHolder()
	list.key = state.ListKey(holder.owner, name.(string))
	list.entries = x.realm.Lists.Get(list.key)
	if i := slices.IndexFunc(x.lists, func(pending pendingList) bool { return pending.key == list.key }); i >= 0 {
		list = x.lists[i]
	}
	return x, list, errors.Join(checkName(name.(string)), x.charge(2*len(list.entries)))
}

func (x *run) setList(list pendingList) {
	x.lists = slices.DeleteFunc(x.lists, func(pending pendingList) bool { return pending.key == list.key })
	x.lists = append(x.lists, list)
}

func getEntries(object flagged, args []script.Value) (script.Value, error) {
	_, list, err := listNamed(object, args[0])
	entries := make([]script.Value, len(list.entries))
	for i, entry := range list.entries {
		entries[i] = entry
	}
	return entries, err
}

func addEntry(object flagged, args []script.Value) (script.Value, error) {
	x, list, err := listNamed(object, args[0])
	words := args[1].(string)
	if err != nil {
		return nil, err
	}
	if len(words) > maxEntryText {
		return nil, fmt.Errorf("an entry has at most %d bytes", maxEntryText)
	}
	kept := list.entries[max(0, len(list.entries)+1-state.MaxEntries):]
	// A script's string may be a small part of a large one, which must not be kept alive.
	list.entries = append(slices.Clip(kept), strings.Clone(text.Clean(words)))
	x.setList(list)
	bytes := x.realm.Lists.Bytes()
	for _, pending := range x.lists {
		bytes += state.ListSize(pending.key, pending.entries) - state.ListSize(pending.key, x.realm.Lists.Get(pending.key))
	}
	if bytes > state.MaxListBytes {
		return nil, fmt.Errorf("there is no room for the entry: a realm's lists have at most %d bytes", state.MaxListBytes)
	}
	return nil, x.charge(len(words))
}

func removeEntry(object flagged, args []script.Value) (script.Value, error) {
	x, list, err := listNamed(object, args[0])
	i := args[1].(int)
	if err != nil || i < 0 || i >= len(list.entries) {
		return false, err
	}
	list.entries = slices.Concat(list.entries[:i], list.entries[i+1:])
	x.setList(list)
	return true, nil
}
