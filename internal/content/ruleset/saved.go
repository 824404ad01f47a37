package ruleset

import (
	"bytes"
	"encoding/json"
	"maps"
	"strconv"
)

// Saved is the stored form of Stats. It names everything by id, so it stays valid when the rules are edited.
// An entry whose id the rules lack is kept, and has no effect until that id comes back.
type Saved struct {
	// While a Stats is in use, Values has only the values that its rules lack.
	Values  map[string]int `json:"values,omitempty"`
	Effects []Active       `json:"effects,omitempty"`
	// Excess has the part of each value that was above its maximum when the rules changed.
	Excess map[string]int `json:"excess,omitempty"`
	// Ready gives the time, in milliseconds, at which each skill can be used again.
	Ready map[string]int64 `json:"ready,omitempty"`
	// Taught gives the proficiency in each skill that has been taught.
	Taught map[string]int `json:"taught,omitempty"`
}

// FromSaved returns stats that must be fitted to a ruleset before they are used.
func FromSaved(saved Saved) Stats { return Stats{saved: saved} }

// Export returns the stored form of the stats.
func (s Stats) Export() Saved {
	saved := s.saved
	if s.rules == nil {
		return saved
	}
	saved.Values = make(map[string]int, len(s.values)+len(s.saved.Values))
	maps.Copy(saved.Values, s.saved.Values)
	for _, v := range s.rules.Values.All {
		if v.IsStored() {
			saved.Values[v.ID] = s.Stored(v)
		}
	}
	return saved
}

// IsZero reports whether there is nothing to save.
func (s Stats) IsZero() bool {
	return s.rules == nil && s.saved.Values == nil && s.saved.Effects == nil && s.saved.Ready == nil && s.saved.Taught == nil
}

// MarshalJSON writes what Export returns.
func (s Stats) MarshalJSON() ([]byte, error) { return s.AppendJSON(nil) }

// AppendJSON appends what Export returns. Nearly every command saves a character, so it does not make Export's map.
func (s *Stats) AppendJSON(data []byte) ([]byte, error) {
	if s.rules == nil || len(s.saved.Values) > 0 {
		whole, err := json.Marshal(s.Export())
		return append(data, whole...), err
	}
	data = s.appendValues(append(data, `{"values":`...))
	if len(s.saved.Effects)+len(s.saved.Excess)+len(s.saved.Ready)+len(s.saved.Taught) == 0 {
		return append(data, '}'), nil
	}
	rest, err := json.Marshal(s.saved)
	return append(append(data, ','), bytes.TrimPrefix(rest, []byte("{"))...), err
}

// appendValues relies on an id having only letters, digits and underscores, which need no escapes.
func (s *Stats) appendValues(data []byte) []byte {
	data = append(data, '{')
	start := len(data)
	for _, v := range s.rules.Values.All {
		if !v.IsStored() {
			continue
		}
		if len(data) > start {
			data = append(data, ',')
		}
		data = append(append(append(data, '"'), v.ID...), `":`...)
		data = strconv.AppendInt(data, int64(s.values[v.Index]), 10)
	}
	return append(data, '}')
}

// UnmarshalJSON implements json.Unmarshaler.
func (s *Stats) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &s.saved) }
