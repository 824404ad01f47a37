package session

import (
	"testing"

	"catacomb/internal/wire"
)

func TestEveryQuestionCanBeLeftAndLetsHelpAndQuitThrough(t *testing.T) {
	for lines, question := range map[string]string{
		"play private":           "How wide",
		"play arena":             "Which mode",
		"play arena survival":    "Which difficulty",
		"e\ne\ns\nplay catacomb": "Leave the 21 gold",
		"e\ne\ns\nq":             "Quit, with 21 gold",
		"login":                  "is a guest",
		"delete":                 "Type the name",
		"password":               "New password",
		"password\nsesame42":     "The same password",
	} {
		t.Run(question, func(t *testing.T) {
			onStage(t, func(s *stage) {
				for name, leave := range map[string]string{"Ann": "Cancel", "Bob": "\x1b", "Cy": "\x03"} {
					p := s.arrive(name).types(lines).reads(question)
					p.types("help").reads("type cancel", question).types("?").reads("type cancel", question)
					p.types(leave).misses("not a").misses(question).reads(wayQuestion)
				}
				s.arrive("Di").types(lines).reads(question).types("quit").reads("Farewell").isConnected(false)
			})
		})
	}
}

func TestEscLeavesAQuestionInATerminal(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann", onXterm).types("password").reads("New password")
		go func() { _, _ = ann.keys.Write([]byte("half a secr\x1b")) }()
		ann.waits(commitTime).reads("Which way").types("say hi").misses("secr").reads("You say: hi")
	})
}

func TestAnEscapeWordIsStillAnOldPassword(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.connect().types("Ann").keptWith("sesame42").quits()
		hash, err := r.host.Passwords.Hash(r.Context(), "cancel")
		r.must(err)
		r.tamper("UPDATE heroes SET password = '" + hash + "'")
		r.connect().types("Ann\ncancel").reads("Welcome back")
	})
}

func TestWhatTookEffortIsNamedBeforeItIsLost(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Bob")
		ann := r.keyed("Ann").types("play daily").reads(rankedTry)
		for _, line := range []string{"join Bob", "watch Bob", "play belfry"} {
			ann.types(line).reads("Leave your one ranked try at the daily behind").types("no")
		}
		ann.types("score").reads("in the daily catacomb\n")

		r.writes("Rooms.txt", corridor(1, 2))
		r.writes("Objects.txt", "LAMP\na lamp\n1\n")
		r.restart()
		cy := r.keyed("Cy").types("play cave\ntake lamp")
		for _, line := range []string{"play cave", "again"} {
			cy.types(line).reads("Leave the 1 object you have picked up in Cave behind").types("no")
		}
		cy.types("inventory").reads("a lamp")
	})
}

func TestAShortQuitAsksAGuestWithBankedGold(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.connect().types("Ann").escapes()
		ann.types("q").reads("Quit, and lose the 46 gold you have banked").types("no").isConnected(true).quits()
	})
}

func TestAReseedWithdrawsTheQuestionAndSumsUpBeforeTheNewRun(t *testing.T) {
	onStage(t, func(s *stage) {
		ann := s.arrive("Ann").types("e\ne\ns\nplay arena").reads("Leave the 21 gold")
		s.ask(wire.Query{Op: wire.Reseed, Seed: new(int64(1))})
		ann.reads("shifts around you", "Run over: reseeded", "You bank 21 gold", "Ann at 0,0", "no need to answer", wayQuestion)
		ann.types("e\ne\ns\nq").reads("Quit, and lose").types("help map").reads("Draws the rooms", "Quit, and lose")
		s.ask(wire.Query{Op: wire.Reseed})
		ann.reads("no need to answer")
	})
}
