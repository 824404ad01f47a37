package convert

import (
	"cmp"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/text"
)

// An area is an area of the realm, together with the record that it is made from.
type area struct {
	*content.Area
	file  *diku.Area
	log   *diku.Log
	used  bool
	rooms []*room
	// isWalkable means that a hero can walk into the area from the start.
	isWalkable bool
	// levels has the level of each monster that can be fought in the area.
	levels []int
}

// An areaIndex decides which area each record belongs to.
type areaIndex struct {
	all    []*area
	byFile map[*diku.Area]*area
	byID   map[string]*area
	// byTop has the areas that have a range of vnums, sorted by the top of the range.
	byTop []*area
}

func newAreaIndex(parts []*diku.Part) *areaIndex {
	// The ID "realm" is reserved, because exporting such an area would overwrite realm.toml.
	a := &areaIndex{byFile: make(map[*diku.Area]*area), byID: map[string]*area{"realm": nil}}
	for _, part := range parts {
		for _, file := range part.Areas {
			made := a.add(file, &part.Log)
			if file.Form < diku.Merc {
				a.byTop = append(a.byTop, made)
			}
		}
	}
	slices.SortStableFunc(a.byTop, func(x, y *area) int { return x.file.Top - y.file.Top })
	return a
}

func (a *areaIndex) add(file *diku.Area, log *diku.Log) *area {
	id := file.ID
	if _, taken := a.byID[id]; taken {
		// The new ID is unique, because no ID that comes from a file name has an underscore.
		id += "_" + strconv.Itoa(len(a.all))
	}
	made := &area{Area: &content.Area{ID: id, Title: file.Title, Author: file.Author, Credits: file.Credits}, file: file, log: log}
	a.all = append(a.all, made)
	a.byFile[file] = made
	a.byID[id] = made
	return made
}

// of returns the area of a record. A record that is outside the range of every zone goes to the zone numbered vnum/100,
// which is created if necessary.
func (a *areaIndex) of(record diku.Record) *area {
	in := a.byFile[record.Area]
	if in == nil {
		i, _ := slices.BinarySearchFunc(a.byTop, record.Vnum, func(x *area, vnum int) int { return x.file.Top - vnum })
		// Ranges may overlap, so the next few zones are tried too.
		const overlapping = 8
		for _, zone := range a.byTop[i:min(len(a.byTop), i+overlapping)] {
			if in == nil && zone.file.Bottom <= record.Vnum {
				in = zone
			}
		}
	}
	if in == nil {
		id := strconv.Itoa(record.Vnum / 100)
		in = a.byID[id]
		if in == nil {
			in = a.add(&diku.Area{ID: id, Minutes: usualMinutes, Mode: alwaysReset}, new(diku.Log))
		}
	}
	in.used = true
	return in
}

// These are the reset modes of a zone in Circle's family.
const (
	neverReset = iota
	resetWhenEmpty
	alwaysReset
)

const (
	usualMinutes = 15
	maxMinutes   = 7 * 24 * 60
	// school is the vnum of the room where Merc and ROM start new characters. Its area resets quickly, even while
	// heroes are in it.
	school = 3700
)

func (b *builder) finishAreas() (areas []*content.Area) {
	for _, a := range b.areas.all {
		// An area with no records and no title, such as a file of help pages, is left out.
		if !a.used && a.Title == "" {
			continue
		}
		if a.Title == "" && a.file.Form < diku.Merc {
			a.Title = "Zone " + a.ID
		}
		a.Title = cmp.Or(a.Title, text.Capitalize(a.ID))
		a.Levels = b.levelsOf(a)
		if a.file.Form < diku.Merc {
			a.setCircleResetTimes()
		} else {
			schoolRoom := b.rooms.get(school)
			a.setMercResetTimes(b.isROM, schoolRoom != nil && schoolRoom.area == a)
		}
		areas = append(areas, a.Area)
	}
	return areas
}

func (a *area) setCircleResetTimes() {
	a.Reset = 60 * clamp(a.file.Minutes, 1, maxMinutes)
	a.BusyReset = a.Reset
	switch a.file.Mode {
	case neverReset:
		a.Reset = content.Never
		a.BusyReset = content.Never
	case resetWhenEmpty:
		a.BusyReset = content.Never
	}
	a.BusyRestock = a.BusyReset
}

func (a *area) setMercResetTimes(isROM, isSchool bool) {
	// Merc counts an area's age in ticks of about this many seconds.
	tick := 60
	if isROM {
		tick *= 2
	}
	a.Reset = 3 * tick
	a.BusyReset = 15 * tick
	a.BusyRestock = content.Never
	if isSchool {
		a.Reset = 120
		a.BusyReset = 120
		a.BusyRestock = 120
	}
}

// levelsOf returns the range of levels that an area states. If it states none, the range covers the middle half of its
// monsters.
func (b *builder) levelsOf(a *area) [2]int {
	least := a.file.Levels[0]
	most := a.file.Levels[1]
	if least > 0 {
		if most < least {
			return [2]int{b.level(least), max(b.level(least), rules.Classic(b.base).MaxLevel())}
		}
		return [2]int{b.level(least), b.level(most)}
	}
	if len(a.levels) == 0 {
		return [2]int{}
	}
	slices.Sort(a.levels)
	return [2]int{a.levels[len(a.levels)/4], a.levels[len(a.levels)*3/4]}
}
