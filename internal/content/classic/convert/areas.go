package convert

import (
	"cmp"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/text"
)

type area struct {
	*content.Area
	file   *diku.Area
	log    *diku.Log
	used   bool
	rooms  []*room
	levels []int // of the monsters that can be fought in it
}

// An atlas decides which area each record belongs to.
type atlas struct {
	all    []*area
	byFile map[*diku.Area]*area
	byID   map[string]*area
	byTop  []*area // those with a range of vnums
}

func newAtlas(parts []*diku.Part) *atlas {
	a := &atlas{byFile: make(map[*diku.Area]*area), byID: map[string]*area{"realm": nil}} // which would be realm.toml
	for _, part := range parts {
		for _, file := range part.Areas {
			if made := a.add(file, &part.Log); file.Form < diku.Merc {
				a.byTop = append(a.byTop, made)
			}
		}
	}
	slices.SortStableFunc(a.byTop, func(x, y *area) int { return x.file.Top - y.file.Top })
	return a
}

func (a *atlas) add(file *diku.Area, log *diku.Log) *area {
	id := file.ID
	if _, taken := a.byID[id]; taken {
		id += "_" + strconv.Itoa(len(a.all)) // no file's id has an underscore
	}
	made := &area{Area: &content.Area{ID: id, Title: file.Title, Author: file.Author, Credits: file.Credits}, file: file, log: log}
	a.all = append(a.all, made)
	a.byFile[file] = made
	a.byID[id] = made
	return made
}

// of gives a record that is in no zone's range to the zone of its hundred, which it makes if need be.
func (a *atlas) of(record diku.Record) *area {
	in := a.byFile[record.Area]
	if in == nil {
		i, _ := slices.BinarySearchFunc(a.byTop, record.Vnum, func(x *area, vnum int) int { return x.file.Top - vnum })
		const overlapping = 8
		for _, zone := range a.byTop[i:min(len(a.byTop), i+overlapping)] {
			if in == nil && zone.file.Bottom <= record.Vnum {
				in = zone
			}
		}
	}
	if id := strconv.Itoa(record.Vnum / 100); in == nil {
		in = a.byID[id]
		if in == nil {
			in = a.add(&diku.Area{ID: id, Minutes: usualMinutes, Mode: always}, new(diku.Log))
		}
	}
	in.used = true
	return in
}

// The modes of a zone.
const (
	never = iota
	whenEmpty
	always
)

const (
	usualMinutes = 15
	maxMinutes   = 7 * 24 * 60
	// school is where Merc and ROM start new characters. Its area resets as if it were always empty.
	school = 3700
)

func (b *builder) finishAreas() (areas []*content.Area) {
	for _, a := range b.areas.all {
		if !a.used && a.Title == "" { // a file of help, say
			continue
		}
		if a.Title == "" && a.file.Form < diku.Merc {
			a.Title = "Zone " + a.ID
		}
		a.Title, a.Levels = cmp.Or(a.Title, text.Capitalize(a.ID)), b.levelsOf(a)
		if a.file.Form < diku.Merc {
			a.timeAsZone()
		} else {
			a.timeAsMerc(b.isROM, b.rooms.get(school) != nil && b.rooms.get(school).area == a)
		}
		areas = append(areas, a.Area)
	}
	return areas
}

func (a *area) timeAsZone() {
	a.Reset = 60 * clamp(a.file.Minutes, 1, maxMinutes)
	a.BusyReset = a.Reset
	switch a.file.Mode {
	case never:
		a.Reset = content.Never
		a.BusyReset = content.Never
	case whenEmpty:
		a.BusyReset = content.Never
	}
	a.BusyRestock = a.BusyReset
}

func (a *area) timeAsMerc(isROM, isSchool bool) {
	age := 60 // seconds
	if isROM {
		age *= 2
	}
	a.Reset, a.BusyReset, a.BusyRestock = 3*age, 15*age, content.Never
	if isSchool {
		a.Reset = 120
		a.BusyReset = 120
		a.BusyRestock = 120
	}
}

// levelsOf takes an area at its word. One that says nothing is for the middle half of its monsters.
func (b *builder) levelsOf(a *area) [2]int {
	if least, most := a.file.Levels[0], a.file.Levels[1]; least > 0 {
		if most < least {
			return [2]int{b.level(least), max(b.level(least), content.MaxHeroLevel)}
		}
		return [2]int{b.level(least), b.level(most)}
	}
	if len(a.levels) == 0 {
		return [2]int{}
	}
	slices.Sort(a.levels)
	return [2]int{a.levels[len(a.levels)/4], a.levels[len(a.levels)*3/4]}
}
