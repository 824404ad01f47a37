package session

import "testing"

func TestABuildersVerbsGetTheirWordsButNeverTheServers(t *testing.T) {
	inRealm(t, func(r *realm) {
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
		ann.types("say Stop.").reads("\n(story) [Server] Stop.")
		ann.types("east\npull rope").misses("Got <").reads("The barn")
	})
}
