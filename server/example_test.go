package server_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net/netip"
	"os"

	"catacomb/server"
)

func Example() {
	data, err := os.MkdirTemp("", "catacomb")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(data)

	config := server.DefaultConfig()
	config.Data = data
	config.SSH = "off"
	config.Telnet = "127.0.0.1:0"
	config.HTTP = "127.0.0.1:0"
	config.TrustedProxies = []server.AddressRange{server.AddressRange(netip.MustParsePrefix("127.0.0.0/8"))}

	ctx, stop := context.WithCancel(context.Background())
	welcome, out := io.Pipe()
	go func() { out.CloseWithError(server.Run(ctx, config, out, slog.New(slog.DiscardHandler))) }()

	// The welcome is printed once the listeners are open, and goes on to name their ports.
	lines := bufio.NewReader(welcome)
	first, _ := lines.ReadString('\n')
	fmt.Print(first)

	stop()
	// The copy ends when Run returns, and gives the error that Run returned.
	_, err = io.Copy(io.Discard, lines)
	fmt.Println("Stopped with error:", err)

	// Output:
	// Catacomb is open. To join:
	// Stopped with error: <nil>
}
