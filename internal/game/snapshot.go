package game

import (
	"encoding/json"
	"errors"
	"fmt"

	"catacomb/internal/content"
)

// Snapshot returns all of the zone's state, for Restore.
func (z *Zone) Snapshot() ([]byte, error) { return marshalAsOne(z, z.Rules) }

// MarshalJSON implements json.Marshaler.
func (h *Hero) MarshalJSON() ([]byte, error) {
	type kit Hero // without this method
	return marshalAsOne((*kit)(h), h.GameData)
}

// marshalAsOne makes one JSON object of the kit's fields and a game's.
func marshalAsOne(kit, own any) ([]byte, error) {
	first, err := json.Marshal(kit)
	if err != nil {
		return nil, err
	}
	second, err := json.Marshal(own)
	if err != nil || own == nil || string(second) == "{}" {
		return first, err
	}
	first[len(first)-1] = ','
	return append(first, second[1:]...), nil
}

// Restore rebuilds a zone from its snapshot, finding any world by name. If that
// has another Digest now, or the zone no longer Fits, it needs a Reload.
func Restore(snapshot []byte, worlds func(name string) *content.Layout) (*Zone, error) {
	z := new(Zone)
	var saved struct {
		Heroes []json.RawMessage `json:"heroes"`
	}
	if err := errors.Join(json.Unmarshal(snapshot, z), json.Unmarshal(snapshot, &saved)); err != nil {
		return nil, fmt.Errorf("reading a saved zone: %w", err)
	}
	if z.Spec.Game() == unknown {
		return nil, fmt.Errorf("the game %q is not on this server", z.Spec.Kind)
	}
	z.prepare(worlds(z.Spec.World))
	if z.Layout == nil {
		return nil, fmt.Errorf("the rooms of %s are not on this server", z.Spec)
	}
	err := json.Unmarshal(snapshot, z.Rules)
	for i, h := range z.Heroes {
		h.GameData = z.Rules.NewHero()
		if h.GameData != nil {
			err = errors.Join(err, json.Unmarshal(saved.Heroes[i], h.GameData))
		}
		z.index(h)
		if h.Calling != "" {
			h.Recalculate(z.Catalog)
		}
	}
	for _, m := range z.Monsters {
		if m.Kind != "" {
			m.creature = z.Catalog.Monsters[m.Kind]
		}
	}
	if err != nil {
		return nil, fmt.Errorf("reading a saved zone: %w", err)
	}
	return z, nil
}
