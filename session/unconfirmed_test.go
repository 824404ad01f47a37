package session

import (
	"testing"
	"time"
)

func TestATellIntoADeadLinkIsShownOnTheHerosReturn(t *testing.T) {
	for name, comeBack := range map[string]func(r *testServer, dead *client) *client{
		"before the link is found dead": func(r *testServer, _ *client) *client { return r.keyed("Fay") },
		"after": func(r *testServer, dead *client) *client {
			dead.losesLink().waits(time.Minute)
			return r.keyed("Fay")
		},
	} {
		t.Run(name, func(t *testing.T) {
			onServer(t, func(r *testServer) {
				fay, bob := r.keyed("Fay"), r.keyed("Bob")
				bob.types("tell Fay first")
				fay.types("look")
				bob.types("tell Fay second")
				fay = comeBack(r, fay).waits(time.Second).misses("first").reads("Bob tells you: second").misses("second")
				fay.types("reply hello")
				bob.reads("Fay tells you: hello")
				fay.quits()
				r.keyed("Fay").misses("tells you")
			})
		})
	}
}

func TestAPagesGuestHearsOfAGiftThatWentIntoADeadLink(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.writeHollow("[room.green]\n", "[room.green]\nscript = 'def do_pray(hero, words): hero.give_coins(5)'\n")
		r.stop()
		r.start()
		tab := new(page)
		r.connect(tab.opens).types("Fay\nplay hollow")
		r.keyed("Bob").visits().types("pray\ngive 3 coins to Fay").waits(time.Second)
		r.connect(tab.opens).waits(time.Second).reads("As your link dropped", "Bob gives 3 coins to you")
	})
}
