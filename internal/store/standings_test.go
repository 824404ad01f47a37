package store

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"catacomb/internal/game"
)

func TestAClaimReadsOnlyTheLeaders(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		w := newWriter(t, s, 1)
		standingOf := func(hero int) game.Standing {
			return game.Standing{Board: "eels", Hero: game.HeroID(hero), Name: "Ann", Score: hero, Week: 2}
		}
		records := make(map[RealmKey]any)
		for hero := 1; hero <= game.MaxLeaders+3; hero++ {
			records[RealmKey{"pond", standingOf(hero).Key()}] = standingOf(hero)
		}
		w.commit(Batch{RealmRecords: records})
		unlisted := game.Standing{Board: "eels", Hero: 50}
		lastWeek := game.Standing{Board: "eels", Hero: 60, Name: "Bob", Score: 999, Week: 1}
		w.commit(Batch{RealmRecords: map[RealmKey]any{{"pond", unlisted.Key()}: unlisted, {"pond", lastWeek.Key()}: lastWeek}})
		must(t, s.SetAdminRule(t.Context(), AdminRule{Kind: Unrank, Subject: NameSubject("Cy")}))

		read := w.commit(Batch{Visitors: []Visitor{{1, "pond"}}, Claims: []string{"pond"}}).Visits[0].Records
		equal(t, len(read), game.MaxLeaders+1)
		equal(t, string(read[game.UnrankedPrefix+"cy"]), "0")
		for hero, isRead := range map[int]bool{1: false, 2: true, 50: false, 60: false, game.MaxLeaders + 3: true} {
			equal(t, read[standingOf(hero).Key()] != nil, isRead)
		}
	})
}

func TestTheDeedsOfFormat4AreRemembered(t *testing.T) {
	const hero = 674599822124168
	dir := t.TempDir()
	path := filepath.Join(dir, File)
	must(t, os.WriteFile(path, call(os.ReadFile("testdata/format4.db")).ok(t), 0o600))
	execute(t, path, `UPDATE characters SET record = '{"level":7,"quests":[{"quest":"a/won","done":true},{"quest":"a/begun"}]}'`)

	w := newWriter(t, openIn(t, dir), 1)
	read := w.commit(Batch{Visitors: []Visitor{{hero, "hollow"}}, Claims: []string{"hollow"}}).Visits[0].Records
	var standing game.Standing
	must(t, json.Unmarshal(read[game.Standing{Board: "level", Hero: hero}.Key()], &standing))
	equal(t, standing.Score, 7)
	equal(t, read[game.FirstPrefix+"a/won"] != nil, true)
	equal(t, read[game.FirstPrefix+"a/begun"] != nil, false)
}
