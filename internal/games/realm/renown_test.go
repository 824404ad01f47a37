package realm

import (
	"strings"
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
)

func TestAHeroKeepsTheirTitles(t *testing.T) {
	s := farm(t, "Ann enters; Bob enters")
	expectLines(s, pluckCrow, "You have earned a title: Ann the Plucker.")
	expectLines(s, "Ann> custom dub the Bold; Bob> look; Bob> look Ann", "Also here: Ann the Bold.", "Ann the Bold, level 1.")
	expectLines(s, "Ann> title plucker; Ann> custom dub the Late; the server crashes; Ann enters; Bob enters", "Also here: Ann the Plucker.")
	expectLines(s, "Ann> title 3", "3. the Late (shown)")
	expectLines(s, "Ann> title none; Bob> look", "Also here: Ann.", "2. the Bold")
	expectLines(s, "Bob> title the Plucker; Ann> look", "Also here: Bob.")
	expectLines(s, "Ann> custom dub "+strings.Repeat("o", 61), "a title has 1 to 60 characters")
}

func TestBoardsRankHeroes(t *testing.T) {
	s := farm(t, "Ann enters; Bob enters; Cy enters; Bob> custom lay 2; wait; Ann> custom lay 2; Cy> custom lay 5")
	expectLines(s, "the server crashes; Ann enters; Bob enters; Cy enters; Ann> custom count eggs", `[("Cy", 5), ("Bob", 2), ("Ann", 2)] 2`)
	expectLines(s, "Cy as staff> heal Cy; Cy> custom lay 1; Cy> custom count eggs", `[("Bob", 2), ("Ann", 2)] 6`)
	s.Step(game.Input{Kind: game.Unrank, Text: "bob", Until: s.Now + game.Minute})
	s.Step(game.Input{Kind: game.Rename, Hero: s.ID("Bob"), Text: "Rob"})
	expectLines(s, "Ann> custom count eggs", `[("Ann", 2)]`)
	s.Now += 7 * 24 * 60 * game.Minute
	expectLines(s, "Ann> custom count eggs; Ann> custom count fame", `[] 0`, `[("Rob", 2), ("Ann", 2)] 2`)
	s.Step(game.Input{Kind: game.Unpost, Hero: s.ID("Bob")})
	expectLines(s, "Ann> custom lay 1; Ann> custom count eggs; Ann> custom count fame", `[("Ann", 1)] 1`, `[("Ann", 3)] 3`)
	expectLines(s, "Ann> custom lay -9; Ann> custom count fame; Ann> custom count level", `[] 0`, `[("Ann", 1)] 1`)
}

func TestARollbackDoublesNoScore(t *testing.T) {
	s := farm(t, "Ann enters; mark the time; Ann> custom trade; Ann> custom dub the Baker")
	expectLines(s, "roll Ann back; Ann> custom count fame; Ann> title", "[] 0", "You have no title")
	expectLines(s, "Ann> custom trade; Ann> leave; roll Ann back; Bob enters; Bob> custom count fame", "[] 0")
	expectLines(s, "undo the rollback of Ann; Bob> custom count fame", `[("Ann", 10)]`)
}

func TestADraftRanksAndAnnouncesNothing(t *testing.T) {
	layout := farm(t, "Ann enters").Zone.Layout
	s := gametest.NewStage(t, game.New(game.ZoneConfig{Spec: DraftOf(layout.Name), World: layout, Seed: 1, Pace: gametest.Pace}))
	playLines(s, "Ann enters")
	s.Send("Ann", game.Input{Kind: Test})
	expectLines(s, pluckCrow+"; Ann> custom lay 2; Ann> custom cry Hear this.; Ann> custom count eggs", "the Plucker", "[] 2", "![News]")
}

func TestNewsIsPaced(t *testing.T) {
	s := farm(t, "Ann enters; Bob enters; Cy enters; Di enters; Di as staff> heal Di")
	expectLines(s, "Di> custom boast is here.; Di> custom cry Hear this.", "![News]")
	for _, boaster := range []struct {
		name  string
		lines int
	}{{"Ann", 3}, {"Bob", 3}, {"Cy", 0}} {
		out := playLines(s, strings.Repeat(boaster.name+"> custom boast is here.; ", 5)+"Ann> look")
		if n := strings.Count(out, "[News] "+boaster.name+" is here."); n != boaster.lines {
			t.Errorf("%s has sent %d lines", boaster.name, n)
		}
	}
	expectLines(s, pluckCrow, "[News] Ann has plucked the crow. Nobody on this server has done it before.")
	expectLines(s, "the server crashes; Bob enters; "+strings.ReplaceAll(pluckCrow, "Ann", "Bob"), "Bob has plucked", "!Nobody on this")
	expectLines(s, "Bob> custom cry Hear this.", "[News] The farm: Hear this.")
}
