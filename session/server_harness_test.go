package session

import (
	"context"
	"database/sql"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"catacomb/internal/build"
	"catacomb/internal/content/builtin"
	"catacomb/internal/content/shelf"
	"catacomb/internal/login/password"
	"catacomb/internal/store"
	"catacomb/internal/store/storetest"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
	"catacomb/world"
)

const (
	oneDay = 24 * time.Hour
	// On seed 1 these find 16 gold at 2,3, and then 30 more in the fight at the exit.
	toGold     = "e\ne\ne\ns\ns"
	goldToExit = "s\ne\ns"
	// acrossDaily is a route that ends any daily, in an escape or a death.
	acrossDaily = "e\ne\ne\ne\ns\ns\ns\ns\ne\ns\ns\ne"
	mostUnsaved = 20
)

// A testServer is a stage whose server can be stopped, crashed and started again.
type testServer struct {
	*stage
	dir string
	// worlds is the folder of worlds, if there is one.
	worlds string
	stop   func()
}

func onServer(t *testing.T, test func(r *testServer)) {
	t.Helper()
	t.Parallel()
	dir := storetest.NewDir(t)
	synctest.Test(t, func(t *testing.T) {
		r := &testServer{stage: &stage{T: t}, dir: dir}
		r.start()
		defer func() { r.stop() }()
		_, err := r.host.Store.EnsureSecret(t.Context(), "daily", []byte("the same in every test"))
		r.must(err)
		test(r)
	})
}

func (r *testServer) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *testServer) start() {
	r.Helper()
	db, err := store.Open(r.Context(), r.dir)
	r.must(err)
	log := slog.New(slog.DiscardHandler)
	shelf, _ := shelf.NewShelf(builtin.Worlds, r.worlds)
	w := world.New(world.Config{
		Size: 5, Seed: new(int64(1)), Pace: pace, Capacity: 32, Worlds: shelf, Log: log,
		Store: db, Node: wire.NodeID(wire.NewID()), MaxUnsaved: mostUnsaved,
	})
	earlier, err := db.Nodes(r.Context())
	r.must(err)
	r.must(w.Recover(r.Context(), earlier))

	worldCtx, stopWorld := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- w.Run(worldCtx) }()
	ctx, stopSessions := context.WithCancel(context.Background())
	r.host = &Host{World: w, Worlds: shelf, Log: log, Store: db, Passwords: password.NewGuard()}
	r.ctx = ctx
	r.host.BuildService = &build.Service{Store: db, Shelf: shelf, World: w, Log: log, HostsZones: true}
	r.must(r.host.BuildService.Refresh(ctx, ""))
	r.stop = sync.OnceFunc(func() {
		stopSessions()
		time.Sleep(2 * conversation.FarewellGrace)
		stopWorld()
		if err := <-stopped; err != nil {
			r.Error(err)
		}
		r.must(db.Close())
	})
	r.passes(commitTime)
}

// crash stops the server. The next start finds only what was on disk at this moment.
func (r *testServer) crash() {
	r.Helper()
	r.dir = r.TempDir()
	r.must(r.host.Store.Backup(r.Context(), filepath.Join(r.dir, store.File)))
	r.stop()
}

func (r *testServer) passes(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// tamper changes the database behind the server's back.
func (r *testServer) tamper(statements string) {
	r.Helper()
	db, err := sql.Open("sqlite", filepath.Join(r.dir, store.File))
	r.must(err)
	defer db.Close()
	_, err = db.Exec(statements)
	r.must(err)
}

// savedWith returns the stored zones that hold a text.
func (r *testServer) savedWith(text string) (snapshots []string) {
	r.Helper()
	db, err := sql.Open("sqlite", filepath.Join(r.dir, store.File))
	r.must(err)
	defer db.Close()
	rows, err := db.Query("SELECT snapshot FROM zones WHERE instr(CAST(snapshot AS TEXT), ?)", text)
	r.must(err)
	defer rows.Close()
	for rows.Next() {
		var snapshot string
		r.must(rows.Scan(&snapshot))
		snapshots = append(snapshots, snapshot)
	}
	r.must(rows.Err())
	return snapshots
}

// breakDisk fails every commit of the journal, and every new account, password and daily try.
func (r *testServer) breakDisk() (mend func()) {
	var breaks, mends string
	for _, write := range []string{"UPDATE ON nodes", "INSERT ON heroes", "UPDATE ON heroes", "INSERT ON tries"} {
		name := strings.ReplaceAll(write, " ", "_")
		breaks += "CREATE TRIGGER " + name + " BEFORE " + write + " BEGIN SELECT RAISE(ABORT, 'the disk is full'); END;"
		mends += "DROP TRIGGER " + name + ";"
	}
	r.tamper(breaks)
	return func() {
		r.tamper(mends)
		r.passes(2 * time.Second)
	}
}

func (r *testServer) zonesInMemory(want int) {
	r.Helper()
	if got := r.ask(wire.Query{Op: wire.GetHealth}).Running; got != want {
		r.Fatalf("%d zones are in memory, want %d", got, want)
	}
}

func withKey(key string) func(*Conn) { return func(c *Conn) { c.Key = "SHA256:" + key } }

// keyed connects with the hero's own SSH key, and so creates that hero or logs in to them.
func (r *testServer) keyed(name string) *client { return r.connect(withKey(name)).types(name) }

// escapes banks 46 gold from the entrance of seed 1.
func (p *client) escapes() *client {
	p.Helper()
	return p.types(toGold + "\n" + goldToExit).waits(10 * pace).reads("You have escaped the catacomb")
}

func (p *client) keptWith(password string) *client {
	p.Helper()
	return p.types("password\n" + password + "\n" + password).reads("Password saved")
}

func (p *client) quits() {
	p.Helper()
	p.types("quit").reads("Farewell").isConnected(false)
}

// sight returns what look shows.
func (p *client) sight() string { return p.skips().types("look").unread() }
