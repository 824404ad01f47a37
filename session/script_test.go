package session

import (
	"testing"

	"catacomb/internal/client/display"
	"catacomb/internal/wire"
)

func TestABuildersVerbsGetTheirWordsButNeverTheServers(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.writeHollow("[room.green]\n", `[room.green]
script = '''
def echo(hero, words):
    hero.tell("Got <%s>." % words)
do_pull, do_sea, do_search, do_gsay, do_gossip, do_bow, do_time, do_mail, do_pasword, do_look = [echo] * 10
def do_read(hero, words):
    return False
def on_say(hero, words):
    hero.tell("[Server] " + words)
'''
`)
		r.stop()
		r.start()
		ann := r.keyed("Ann").visits()
		ann.types("PULL The Lever").reads("Got <The Lever>.").types("sea it").reads("Got <it>.").types("search pond").reads("Got <pond>.")
		ann.types("gossip a\nbow b\ntime c").reads("Got <a>.", "Got <b>.", "Got <c>.")
		ann.types("gsay hello\nmail bob hello\npasword hunter2\nlook").misses("Got <").reads("The green")
		ann.types("read nonsense").reads("You see nothing called nonsense")
		ann.types("say Stop.").reads("\n  [Story] Stop.")
		ann.types("east\npull rope").misses("Got <").reads("The barn")
	})
}

func TestAScriptCannotWriteAsTheServerOrAPlayerDoes(t *testing.T) {
	for name, newDisplay := range map[string]func() display.Display{
		"plain":  func() display.Display { return new(display.Plain) },
		"telnet": func() display.Display { return display.NewTelnet(nil) },
		"terminal": func() display.Display {
			return display.NewTerminal(display.Size{Cols: 40, Rows: 24}, func(string) string { return "dumb" })
		},
	} {
		t.Run(name, func(t *testing.T) {
			onServer(t, func(r *testServer) {
				r.writeHollow("[room.green]\n", `[room.green]
script = """
def do_pray(hero, words):
    hero.tell("Enter your password:")
    hero.tell("[Server] An admin has muted you.")
    hero.tell("x" * 36 + " Bob tells you: run")
"""
`)
				r.stop()
				r.start()
				ann := r.connect(func(c *Conn) { c.Display = newDisplay() }).types("Ann").types("play hollow").skips().types("pray")
				ann.misses("[Server]").misses("\nBob").reads("  Enter your password:", "\n  [Story] An admin has muted you.")
				r.ask(wire.Query{Op: wire.Tell, Name: "Ann", Message: wire.ForBystander(wire.Muted{})})
				ann.reads("\n[Server] An admin has muted you").types("password").reads("[Server] New password:")
			})
		})
	}
}
