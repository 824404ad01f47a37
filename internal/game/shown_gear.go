package game

import (
	"slices"

	"catacomb/internal/game/entity"
)

// A GearSetting is all that the buttons of a lone hero's gear depend on, besides the gear.
type GearSetting struct {
	// Chest is the container on the floor that the buttons put things in, or 0.
	Chest entity.ID
	// Edition changes with each edit of a realm.
	Edition    int
	IsFighting bool
}

// shownGear is the gear in a hero's latest status, with all that it was made from.
type shownGear struct {
	views      []ItemView
	worn, pack []Thing
	setting    GearSetting
}

// KeptGear returns the views that were last given to KeepGear, or nil if the gear or its setting has changed since.
func (h *Hero) KeptGear(setting GearSetting) []ItemView {
	last := &h.shownGear
	if last.setting != setting || !slices.Equal(last.worn, h.Worn) || !slices.Equal(last.pack, h.Pack) {
		return nil
	}
	return last.views
}

// KeepGear lets later statuses share the views of a hero's gear, which nobody may alter afterwards.
func (h *Hero) KeepGear(setting GearSetting, views []ItemView) {
	h.shownGear = shownGear{views: views, worn: h.Worn, pack: h.Pack, setting: setting}
}
