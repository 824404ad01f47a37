package edit

import (
	"reflect"

	"catacomb/internal/content/native/format"
)

// appendZero adds a zero element to a list or a Table, and returns that element.
func appendZero(list reflect.Value) reflect.Value {
	list.Set(reflect.Append(list, reflect.Zero(list.Type().Elem())))
	return list.Index(list.Len() - 1)
}

// valueAt returns an element of a list, or the value of a Table's entry.
func valueAt(list reflect.Value, i int) reflect.Value {
	if format.IsTable(list) {
		return list.Index(i).Field(1)
	}
	return list.Index(i)
}

func removeAt(list reflect.Value, i int) {
	list.Set(reflect.AppendSlice(list.Slice(0, i), list.Slice(i+1, list.Len())))
}

// indexOfKey returns the index of a key in a Table, or -1.
func indexOfKey(table reflect.Value, key string) int {
	for i := range table.Len() {
		if table.Index(i).Field(0).String() == key {
			return i
		}
	}
	return -1
}
