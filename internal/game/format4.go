package game

import (
	"encoding/json"

	"catacomb/internal/content/ruleset"
)

// Up to format 4, a snapshot had a field for each value and effect of the default rules. Each field has the name that the value
// or the effect now has as its id.
var (
	format4Values  = []string{"breath", "vigour"}
	format4Effects = []string{"edge", "poison", "ward", "might", "guarded", "stunned", "burn", "exposed", "weakened", "fury"}
)

// format4Stats reads those fields from a character's or a monster's JSON.
func format4Stats(object json.RawMessage) ruleset.Stats {
	var fields map[string]any
	// The same JSON has already been read as an object.
	_ = json.Unmarshal(object, &fields)
	number := func(name string) int {
		if fields[name] == true {
			return 1
		}
		n, _ := fields[name].(float64)
		return int(n)
	}
	saved := ruleset.Saved{Values: make(map[string]int)}
	for _, id := range format4Values {
		saved.Values[id] = number(id)
	}
	for _, id := range format4Effects {
		if amount := number(id); amount != 0 {
			saved.Effects = append(saved.Effects, ruleset.Active{ID: id, Amount: amount})
		}
	}
	return ruleset.FromSaved(saved)
}

func (h *Hero) upgradeFormat4(object json.RawMessage) error {
	var old struct {
		Character json.RawMessage `json:"character"`
	}
	if err := json.Unmarshal(object, &old); err != nil {
		return err
	}
	h.Stats = format4Stats(old.Character)
	if h.Order.Kind == "guard" {
		h.Order.Kind = UseSkill
		h.Order.With = "guard"
	}
	return nil
}
