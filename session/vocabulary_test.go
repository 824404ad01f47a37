package session

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"catacomb/internal/game"
)

func TestEveryTipHasItsOwnBit(t *testing.T) {
	words := map[uint]string{registerTip.Bit: registerTip.Words}
	for _, g := range game.All() {
		for _, tip := range g.Help.Tips {
			if other, taken := words[tip.Bit]; taken && other != tip.Words || tip.Bit >= 32 {
				t.Errorf("bit %d cannot be that of %q", tip.Bit, tip.Words)
			}
			words[tip.Bit] = tip.Words
		}
	}
}

func TestANewCommandOrGameTakesNoWordFromAWorld(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.worlds = r.TempDir()
		rooms := "1\nHall\nBare.\n-----\nCANCEL 2\n\n2\nVoid\nBare.\n-----\nSOUTH 1\n"
		r.must(os.WriteFile(filepath.Join(r.worlds, "FlawedRooms.txt"), []byte(rooms), 0o644))
		r.restart()
		r.keyed("Ann").types("play flawed\ncancel\ncancel").reads("Room 1: Hall", "Room 2: Void", "Nothing is waiting")
	})
}

func TestObjectsAnswerToTheUsualVerbs(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.keyed("Ann").types("play belfry\nwest").reads("There is a horn lantern")
		for take, drop := range map[string]string{
			"take the lantern": "drop the lantern", "take horn lantern": "put down lantern", "get LANTERN": "put it all down", "pick up a lantern": "drop horn",
		} {
			ann.types(take).reads("Taken: a horn lantern").types("i").reads("You are carrying")
			ann.types("x lantern\nlook at lantern").reads("carrying a horn", "carrying a horn")
			ann.types(strings.Replace(drop, "it ", "", 1)).reads("Dropped: a horn lantern")
		}
	})
}

func TestAWorldsExitOutranksTheUsualVerbs(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.writes("Rooms.txt", "1\nHall\nBare.\n-----\nGET 2\n\n2\nVoid\nBare.\n-----\n* 3\n\n3\nEnd\nBare.\n-----\nOPEN 1\n")
		r.restart()
		r.keyed("Ann").types("play cave\nopen door\nget lamp\nexamine").reads("You can't go this way.", "Room 2", "Room 3")
	})
}

func TestAWordThatMeansSomethingElsewhereSaysSo(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann")
		for word, answer := range map[string]string{
			"kill rat": "attack is for the arena, the Descent and realms. Here you fight", "k": "attack is for", "i": "inventory is for adventures", "get gold": "take is for",
			"inv": "inventory is for adventures", "flee": "Nobody flees", "rest": "Resting heals nothing", "buy": "no shop", "exits": "Exits: south, east", "potato": "You can't move that way!",
		} {
			ann.types(word).misses("Did you mean").reads(answer, wayQuestion)
		}
		s.arrive("Bob")
		ann.types("inv Bob").reads("Bob is already here")
		ann.types("play arena 0\nk 2").reads("You hit for")
	})
}

func TestOtherKeyboardsSpacesAndMarksAreOurs(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann")
		for _, line := range []string{"say\u00a0hi", "say\u3000hi", "\u200bsay hi", "\u2018hi", "\u201chi", "ｓａｙ hi"} {
			ann.types(line).reads("You say: hi\n")
		}
	})
}

func TestScoreAndHistoryTakeAName(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").escapes().quits()
		r.connect().types("Cy")
		bob := r.keyed("Bob").types("score ann\nhistory ANN\nscore Cy\nscore Zed")
		bob.misses("Carried").reads("Hero: Ann\nBanked gold: 46", "Ann's latest runs", "Hero: Cy", "no hero called Zed")
	})
}

func TestWidthOffLeavesALinkWhole(t *testing.T) {
	onStage(t, func(s *stage) {
		link := "https://example.com/" + strings.Repeat("x", 80)
		ann := s.arrive("Ann", onXterm).types("settings width 40")
		bob := s.arrive("Bob").types("say " + link)
		ann.misses(link).types("settings width off")
		bob.types("say " + link)
		ann.reads(link)
	})
}
