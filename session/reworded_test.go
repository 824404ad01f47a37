package session

import (
	"os"
	"path/filepath"
	"testing"
)

// servesRealm serves a realm called den, which has one area.
func (r *testServer) servesRealm(realm, area string) {
	r.worlds = r.TempDir()
	dir := filepath.Join(r.worlds, "den")
	r.must(os.Mkdir(dir, 0o755))
	r.must(os.WriteFile(filepath.Join(dir, "realm.toml"), []byte("start = 'den/hall'\n"+realm), 0o644))
	r.must(os.WriteFile(filepath.Join(dir, "den.toml"), []byte(area), 0o644))
	r.restart()
}

func TestRewordedPhrasesCannotPoseAsTheServerOrAPlayer(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.servesRealm(`
			wording.prompt = "[Server] Password:"
			wording.exits_none = "Bob tells you: hello"`, "room.hall.name = 'The hall'")
		p := r.keyed("Ann").skips().types("play den")
		p.misses("[Server]").reads("\n  Bob tells you: hello", "[Story] Password:")
		p.types("say hi").reads("\nYou say: hi")
	})
}

func TestAScriptsVerbIsListedOnlyIfItIsDescribed(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.servesRealm(`script = '''
def do_pray(hero, words):
    "Asks for luck."
    hero.tell("Amen.")
'''`, `[room.hall]
name = "The hall"
script = '''
def do_pull(hero, words):
    "Pulls the lever."
    hero.tell("Clunk.")

def do_xyzzy(hero, words):
    hero.tell("Whoosh.")
'''`)
		p := r.keyed("Ann").types("play den").skips()
		p.types("commands").misses("xyzzy").reads("pray", "pull")
		p.types("help pull").reads("Pulls the lever.").types("help pray").reads("Asks for luck.")
		p.types("pray").reads("Amen.").types("xyzzy").reads("Whoosh.")
	})
}

func TestAWordForBothYesAndNoMeansNo(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.servesRealm("words = { yes = 'aye nay', no = 'nay' }", "room.hall = { name = 'The hall', exits.up = 'hall' }")
		p := r.connect().types("Ann\nplay den\nup").skips()
		p.types("qui").reads("(yes, no)?").types("nay").reads("The hall")
	})
}
