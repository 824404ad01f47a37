package main

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// Garbage may grow by this much between collections, or by this share of what is
	// in use if that is more. Go's own rule, to double, collects a small server
	// too often and lets a large one swell.
	leastSlack, leastPercent = 32 << 20, 60
	// A server that has made this much garbage, and then falls quiet, hands its spare memory back.
	worthReturning, quiet = 8 << 20, 256 << 10
	memoryCheck           = time.Second / 2
)

// tendMemory sets the collector's pace until ctx ends, unless the operator has set GOGC.
func tendMemory(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	var percent int
	var lastAllocated, returnedAt uint64
	for ctx.Err() == nil {
		metrics.Read(samples)
		inUse := samples[0].Value.Uint64() + samples[1].Value.Uint64()
		allocated := samples[2].Value.Uint64()
		if due := int(min(400, max(leastPercent, 100*leastSlack/(inUse+1)))) / 10 * 10; due != percent {
			percent = due
			debug.SetGCPercent(percent)
		}
		isQuiet := allocated-lastAllocated < quiet
		if isQuiet && allocated-returnedAt > max(worthReturning, inUse/4) {
			returnedAt = allocated
			runtime.GC() // a collection only halves a stack that a login has swollen
			debug.FreeOSMemory()
		}
		lastAllocated = allocated
		if isQuiet {
			await(ctx, nextCollection())
		}
		await(ctx, time.After(memoryCheck))
	}
}

// nextCollection lets a quiet server sleep. It comes once the slack is used up, and Go forces one
// every two minutes, so that is the longest that a small burst's garbage is kept.
func nextCollection() <-chan struct{} {
	collected := make(chan struct{})
	runtime.AddCleanup(new(*byte), func(c chan struct{}) { close(c) }, collected)
	return collected
}

func await[T any](ctx context.Context, event <-chan T) {
	select {
	case <-event:
	case <-ctx.Done():
	}
}
