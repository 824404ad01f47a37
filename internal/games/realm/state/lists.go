package state

import (
	"maps"
	"slices"
)

// These limit the lists that scripts keep. An entry counts its text and entryOverhead.
const (
	entryOverhead = 16
	// MaxEntries is the length of a full list. Adding to one drops its oldest entry.
	MaxEntries = 200
	// MaxListBytes is the limit for all of a realm's lists together.
	MaxListBytes = 4 << 20
)

// A ListStore has the lists of text that scripts keep for the realm, its rooms and its kinds of item.
// A list is never changed in place, so a record that is being saved can share it.
type ListStore struct {
	byKey   map[string][]string
	bytes   int
	changes *changeSet
}

// ListKey returns the key of the list that an owner has under a name.
func ListKey(o Owner, name string) string { return o.String() + " " + name }

// ListSize returns the bytes that a list counts for against MaxListBytes.
func ListSize(key string, entries []string) (bytes int) {
	if len(entries) == 0 {
		return 0
	}
	for _, entry := range entries {
		bytes += entryOverhead + len(entry)
	}
	return bytes + len(key)
}

// Bytes returns the size of all the realm's lists.
func (store *ListStore) Bytes() int { return store.bytes }

// Get returns a list, which the caller must not change.
func (store *ListStore) Get(key string) []string { return store.byKey[key] }

// Set replaces a list, and has it saved.
func (store *ListStore) Set(key string, entries []string) {
	store.restore(key, entries)
	if len(entries) == 0 {
		store.changes.add(listPrefix+key, nil)
	} else {
		store.changes.add(listPrefix+key, entries)
	}
}

func (store *ListStore) restore(key string, entries []string) {
	store.bytes += ListSize(key, entries) - ListSize(key, store.byKey[key])
	store.byKey[key] = entries
	if len(entries) == 0 {
		delete(store.byKey, key)
	}
}

func (store *ListStore) clear() {
	for _, key := range slices.Sorted(maps.Keys(store.byKey)) {
		store.Set(key, nil)
	}
}
