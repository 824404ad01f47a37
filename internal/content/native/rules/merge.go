package rules

import (
	"reflect"
	"slices"
	"strings"

	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
)

// Merge lays one set of rules over another. Tables are merged key by key, and any other key that is set replaces the old one.
// Afterwards, into shares nothing with from that a later Merge would change.
func Merge(into, from *format.Rules) {
	without := slices.Concat(into.Without, from.Without)
	mergeRecord(reflect.ValueOf(into).Elem(), reflect.ValueOf(from).Elem())
	into.Without = without
}

// A linedRecord is a struct that embeds format.KeyLines.
type linedRecord interface {
	SetKeyLine(key string, line int)
	LineOf(key string) int
	Detach()
}

func mergeRecord(into, from reflect.Value) {
	lines, hasLines := into.Addr().Interface().(linedRecord)
	if hasLines {
		lines.Detach()
		lines.SetKeyLine("", from.Addr().Interface().(linedRecord).LineOf(""))
	}
	for _, f := range format.Shapes[into.Type()].Fields {
		value := from.FieldByIndex(f.Index)
		if value.IsZero() {
			continue
		}
		mergeValue(into.FieldByIndex(f.Index), value)
		if hasLines {
			lines.SetKeyLine(f.Key, from.Addr().Interface().(linedRecord).LineOf(f.Key))
		}
		if skill, isSkill := into.Addr().Interface().(*format.Skill); isSkill && f.Key == "script" {
			skill.ScriptPosition = from.Addr().Interface().(*format.Skill).ScriptPosition
		}
	}
}

func mergeValue(into, from reflect.Value) {
	_, isMoney := from.Interface().(*format.Money)
	switch {
	case format.IsTable(from):
		mergeTable(into, from)
	case from.Kind() == reflect.Pointer && from.Elem().Kind() == reflect.Struct && !isMoney:
		merged := reflect.New(from.Type().Elem())
		if !into.IsNil() {
			merged.Elem().Set(into.Elem())
		}
		mergeRecord(merged.Elem(), from.Elem())
		into.Set(merged)
	case from.Kind() == reflect.Struct && from.Addr().Type().Implements(reflect.TypeFor[linedRecord]()):
		mergeRecord(into, from)
	default:
		into.Set(from)
	}
}

// These are the indexes of the fields of a format.Entry.
const entryKey, entryValue, entryLine = 0, 1, 2

func mergeTable(into, from reflect.Value) {
	merged := reflect.AppendSlice(reflect.MakeSlice(into.Type(), 0, into.Len()+from.Len()), into)
	indexes := make(map[string]int)
	for i := range merged.Len() {
		indexes[merged.Index(i).Field(entryKey).String()] = i
	}
	for _, entry := range from.Seq2() {
		key := entry.Field(entryKey).String()
		i, exists := indexes[key]
		if !exists {
			i = merged.Len()
			merged = reflect.Append(merged, reflect.Zero(entry.Type()))
			merged.Index(i).Field(entryKey).SetString(key)
		}
		merged.Index(i).Field(entryLine).Set(entry.Field(entryLine))
		mergeValue(merged.Index(i).Field(entryValue), entry.Field(entryValue))
	}
	into.Set(merged)
}

// leavable lists the keys that a realm can leave out of the rules that it inherits.
var leavable = strings.Fields("money slots fights advancement sight practice formula value effect action skill calling")

// leaveOut removes a whole key such as "calling" from inherited rules, or one entry such as "skill.bash".
func (c *compiler) leaveOut(all *format.Rules, name format.Choice) {
	at := c.At(name.Line)
	key, id, hasID := strings.Cut(name.Word, ".")
	if !slices.Contains(leavable, key) {
		key = strings.TrimSuffix(key, "s")
	}
	if !slices.Contains(leavable, key) {
		at.Fail("without cannot leave out "+worldfile.Quote(name.Word), at.Report.SuggestOneOf(key, leavable))
		return
	}
	field := reflect.ValueOf(all).Elem().FieldByIndex(format.Shapes[reflect.TypeFor[format.Rules]()].ByKey[key].Index)
	if !hasID || !format.IsTable(field) {
		field.SetZero()
		return
	}
	kept := reflect.Zero(field.Type())
	var ids []string
	for _, entry := range field.Seq2() {
		ids = append(ids, entry.Field(entryKey).String())
		if entry.Field(entryKey).String() != id {
			kept = reflect.Append(kept, entry)
		}
	}
	if kept.Len() == field.Len() {
		at.Warn("the inherited rules have no "+key+" "+worldfile.Quote(id), at.Report.SuggestOneOf(id, ids))
	}
	field.Set(kept)
}
