package session

import "testing"

func TestTheWelcomeSaysWhereOthersAre(t *testing.T) {
	inHollow(t, func(r *testServer) {
		r.connect().types("Ann").misses("Online now").visits()
		bob := r.connect(new(page).opens).types("Bob")
		bob.reads(`{"label":"The Descent","line":"play descent"}`, "Online now: Ann in Hob Hollow.", `"line":"join Ann"`, "Bob at 0,0")
	})
}

func TestTheBestGamesAreListedFirst(t *testing.T) {
	inHollow(t, func(r *testServer) {
		r.arrive("Ann").types("play").reads("play realm", "play descent", "play hollow", "play catacomb", "play arena", "play camp")
	})
}

func TestAGameIsPlayedByItsTitle(t *testing.T) {
	for line, want := range map[string]string{
		"play low water":         "Welcome to Low Water",
		"play Low Water mourner": "You are a mourner",
		"play lowwater":          "Welcome to Low Water",
		"play hob":               "Welcome to Hob Hollow",
		"play the descent":       "Floor 1",
		"play drowned abbey":     "Sea wall",
		"play low tide":          "no game",
	} {
		t.Run(line, func(t *testing.T) {
			inHollow(t, func(r *testServer) { r.arrive("Ann").types(line).waits(pace).reads(want) })
		})
	}
}

func TestAHeroMayGoToTheCampToSpend(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.arrive("Ann").escapes().types("camp").reads("at the camp already")
		ann.types("again").waits(pace).types("play camp").waits(pace).types("buy").reads("You have 46 gold to spend")
	})
}
