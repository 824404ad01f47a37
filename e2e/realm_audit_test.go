//go:build unix

package e2e

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// These types repeat the stored names, so that the audit shares no code with what it checks.
type (
	savedThing struct {
		ID   int64
		Kind string
		Bag  struct{ Things []savedThing }
	}
	savedFlags []struct{ Name, Text string }
	savedRoom  struct {
		Floor       []savedThing
		SpawnPoints []struct {
			Kind    string
			Monster struct {
				Carries, Resells []savedThing
				Flags            savedFlags
			}
		} `json:"spawn_points"`
	}
	savedCharacter struct {
		Level, Coins, Kills           int
		Pack, Worn, Missing, Overflow []savedThing
		Quests                        []struct{ Done bool }
		Flags                         savedFlags
	}
)

func (c savedCharacter) questsDone() (done int) {
	for _, quest := range c.Quests {
		if quest.Done {
			done++
		}
	}
	return done
}

func (flags savedFlags) mark() string {
	for _, flag := range flags {
		if flag.Name == "mark" {
			return flag.Text
		}
	}
	return ""
}

// selectRecords runs a query that gives names and JSON records.
func selectRecords[Record any](t *testing.T, db *sql.DB, query string) map[string]Record {
	rows, err := db.Query(query)
	check(t, err)
	defer rows.Close()
	records := make(map[string]Record)
	for rows.Next() {
		var name string
		var data []byte
		var record Record
		check(t, rows.Scan(&name, &data))
		check(t, json.Unmarshal(data, &record))
		records[name] = record
	}
	check(t, rows.Err())
	return records
}

func savedCharacters(t *testing.T, db *sql.DB) map[string]savedCharacter {
	return selectRecords[savedCharacter](t, db, `SELECT name, record FROM characters JOIN heroes ON id = hero`)
}

// A savedMarket is the state of the market realm, as read from a database.
type savedMarket struct {
	characters map[string]savedCharacter
	rooms      map[string]savedRoom
	flags      map[string]savedFlags
	idCeiling  int64
}

// readMarket opens a database, reads the market and closes it. Nothing may write to the database meanwhile.
func readMarket(t *testing.T, driver, source string) savedMarket {
	db, err := sql.Open(driver, source)
	check(t, err)
	defer db.Close()
	type header struct {
		IDCeiling int64 `json:"id_ceiling"`
	}
	const records = `SELECT name, record FROM realm_records WHERE name LIKE `
	return savedMarket{
		characters: savedCharacters(t, db),
		rooms:      selectRecords[savedRoom](t, db, records+`'room %'`),
		flags:      selectRecords[savedFlags](t, db, records+`'flags %'`),
		idCeiling:  selectRecords[header](t, db, records+`'realm'`)["realm"].IDCeiling,
	}
}

type thingVisitor func(thing savedThing, place string)

func withoutArea(id string) string { return strings.TrimPrefix(id, "m/") }

func (visit thingVisitor) all(things []savedThing, place string) {
	for _, thing := range things {
		visit(thing, place)
		visit.all(thing.Bag.Things, withoutArea(thing.Kind))
	}
}

func (room savedRoom) eachThing(visit thingVisitor) {
	visit.all(room.Floor, "floor")
	for _, point := range room.SpawnPoints {
		visit.all(slices.Concat(point.Monster.Carries, point.Monster.Resells), withoutArea(point.Kind))
	}
}

func (c savedCharacter) eachThing(name string, visit thingVisitor) {
	visit.all(slices.Concat(c.Pack, c.Worn, c.Missing, c.Overflow), name)
}

// stateOf returns the saved state of a team's stall. If a kind of thing is in two places, its fact names both.
func (m savedMarket) stateOf(tm *team) (found facts, progress map[string]int) {
	found = facts{}
	progress = make(map[string]int)
	note := func(thing savedThing, place string) {
		// A hero's starting things belong to no area, and a bell never moves, so both are skipped.
		if kind := withoutArea(thing.Kind); kind != thing.Kind && !strings.HasPrefix(kind, "bell") {
			found[kind] = strings.TrimPrefix(found[kind]+" and "+place, " and ")
		}
	}
	room := m.rooms[fmt.Sprint("room m/stall", tm.stall)]
	room.eachThing(note)
	for _, point := range room.SpawnPoints {
		found["mark of "+withoutArea(point.Kind)] = point.Monster.Flags.mark()
	}
	found["mark of room"] = m.flags[fmt.Sprint("flags room m/stall", tm.stall)].mark()
	found["mark of bell"] = m.flags[fmt.Sprint("flags item m/bell", tm.stall)].mark()
	for _, name := range tm.names() {
		character := m.characters[name]
		character.eachThing(name, note)
		found["mark of "+name] = character.Flags.mark()
		if character.Coins != 0 {
			found["coins of "+name] = strconv.Itoa(character.Coins)
		}
		progress["level of "+name] = character.Level
		progress["quests of "+name] = character.questsDone()
	}
	maps.DeleteFunc(found, func(_, value string) bool { return value == "" })
	return found, progress
}

// A saveGuarantee says which answered commands must be in a database.
type saveGuarantee struct {
	confirmedBefore, anyBefore time.Time
}

// guaranteeAt returns the guarantee for a copy of the database that began at some time. The copy must have every confirmed
// command, and every other command that is more than a second old.
func guaranteeAt(began time.Time) saveGuarantee {
	return saveGuarantee{confirmedBefore: began, anyBefore: began.Add(-time.Second)}
}

func (p saveGuarantee) covers(m stallState) bool {
	return !m.answeredAt.IsZero() && (m.answeredAt.Before(p.anyBefore) || m.isConfirmed && m.answeredAt.Before(p.confirmedBefore))
}

// audit returns the problems that it finds. Each stall must be exactly as it was after some command, and that command must
// be no earlier than the last one that the guarantee covers.
func (m savedMarket) audit(teams []*team, p saveGuarantee) (faults []string) {
	faults = m.auditIDs()
	for _, tm := range teams {
		allowed := tm.history
		for i, past := range tm.history {
			if p.covers(past) {
				allowed = tm.history[i:]
			}
		}
		oldest := allowed[0]
		found, progress := m.stateOf(tm)
		if !slices.ContainsFunc(allowed, func(past stallState) bool { return maps.Equal(past.facts, found) }) {
			differences := found.diff(oldest.facts)
			faults = append(faults, fmt.Sprintf("stall %d is not as it was after %q or later: %s", tm.stall, oldest.command, differences))
		}
		for what, told := range oldest.progress {
			if progress[what] < told {
				faults = append(faults, fmt.Sprintf("%s: %d is saved, but %d was told", what, progress[what], told))
			}
		}
	}
	return faults
}

func (found facts) diff(want facts) string {
	both := maps.Clone(want)
	maps.Copy(both, found)
	var differences []string
	for _, key := range slices.Sorted(maps.Keys(both)) {
		if found[key] != want[key] {
			differences = append(differences, fmt.Sprintf("%s is %q, want %q", key, found[key], want[key]))
		}
	}
	return strings.Join(differences, "; ")
}

func (m savedMarket) auditIDs() (faults []string) {
	places := make(map[int64]string)
	within := func(record string) thingVisitor {
		return func(thing savedThing, place string) {
			place = record + ", " + place
			if other, isTaken := places[thing.ID]; isTaken {
				faults = append(faults, fmt.Sprintf("thing %d (%s) is in two places: %s; %s", thing.ID, thing.Kind, other, place))
			}
			if thing.ID <= 0 || thing.ID >= m.idCeiling {
				faults = append(faults, fmt.Sprintf("thing %d (%s) is not below the saved ceiling of %d",
					thing.ID, thing.Kind, m.idCeiling))
			}
			places[thing.ID] = place
		}
	}
	for name, room := range m.rooms {
		room.eachThing(within(name))
	}
	for name, character := range m.characters {
		character.eachThing(name, within("character"))
	}
	return faults
}

func (m savedMarket) requireConsistent(t *testing.T, what string, teams []*team, p saveGuarantee) {
	t.Helper()
	if faults := m.audit(teams, p); len(faults) > 0 {
		t.Fatalf("%s:\n%s", what, strings.Join(faults, "\n"))
	}
}

func TestTheRealmAuditFindsInjectedFaults(t *testing.T) {
	t.Parallel()
	s := startServer(t, append(marketFlags(t, 1), withMetrics)...)
	tm := tradeOneTurn(t, s)
	s.awaitSaved()
	edit := func(expression string) string {
		return `UPDATE realm_records SET record = ` + expression + ` WHERE name = 'room m/stall0'`
	}
	const room = `CAST(record AS TEXT)`
	for name, fault := range map[string]struct{ statement, want string }{
		"no fault":         {edit(room), ""},
		"a doubled thing":  {edit(`json_insert(` + room + `, '$.floor[#]', ` + room + ` -> '$.floor[#-1]')`), "(m/crown) is in two places"},
		"a lost thing":     {edit(`json_remove(` + room + `, '$.floor[#-1]')`), `crown is "", want "floor"`},
		"an emptied chest": {edit(`json_remove(` + room + `, '$.floor[0].bag.things')`), `relic is "", want "chest"`},
		"a lost flag":      {`DELETE FROM realm_records WHERE name = 'flags item m/bell0'`, `mark of bell is "", want "0"`},
		"a lost quest":     {`UPDATE characters SET record = json_remove(` + room + `, '$.quests')`, "quests of T0a: 0 is saved"},
	} {
		file := filepath.Join(t.TempDir(), "copy.db")
		s.admin("backup", file).ok()
		db, err := sql.Open("sqlite", file)
		check(t, err)
		_, err = db.Exec(fault.statement)
		check(t, err)
		check(t, db.Close())
		faults := strings.Join(readMarket(t, "sqlite", file).audit([]*team{tm}, saveGuarantee{anyBefore: time.Now()}), "\n")
		t.Logf("%s: %s", name, faults)
		if !strings.Contains(faults, fault.want) || fault.want == "" && faults != "" {
			t.Errorf("%s: the audit said %q, want %q", name, faults, fault.want)
		}
	}
}
