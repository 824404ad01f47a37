package session

import "testing"

func TestWrongArenaAnswersAreToldTheChoices(t *testing.T) {
	onStage(t, func(s *stage) {
		s.arrive("Ann").types("play arena\n2\nSurvival\nnightmare\n1").reads(
			"The choices are 0 Standard and 1 Survival.", "Which mode", "Which difficulty",
			"The choices are 1 Newbie, 2 Easy, 3 Standard, 4 Hard and 5 Bonus.", "Which difficulty",
			"You disappoint me.", "Ready for round 1")
	})
}

func TestStopEndsAutoAndWhatWaitsBehindIt(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types("play arena newbie\nauto\nagain").waits(3 * pace).reads("Round 3: ")
		ann.types("stop").reads("forget 1 waiting command", "Ready for round 4").waits(5 * pace).misses("Round 4: ")
		ann.types("retire").reads("Rounds survived: 3\n", "You rest at the camp")
		ann.types("again").reads("You disappoint me.")
	})
}

func TestEndOfInputFinishesABattle(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types("play arena 0\nattack 2")
		ann.keys.Close()
		ann.waits(100*pace).reads("You hit for", "Run over: ", "Farewell").isConnected(false)
	})
}

func TestAPartyFormsBeforeTheFirstBlow(t *testing.T) {
	onStage(t, func(s *stage) {
		ann, bob, cy := s.arrive("Ann"), s.arrive("Bob"), s.arrive("Cy")
		ann.types("play arena easy\ninvite Bob\ninvite Cy")
		bob.types("join Ann\nnext").reads("You wait for Ann")
		ann.types("next").reads("against 2 heroes")
		cy.types("join Ann").reads("closed its gates")
	})
}
