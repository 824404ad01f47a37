package main

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// Go's default lets the heap double between collections. That collects too often on a small server, and uses too much
// memory on a large one. These limits replace the default.
const (
	// The heap may grow by minGrowthBytes between collections, but by no less than minGCPercent of the memory in use,
	// and by no more than maxGCPercent.
	minGrowthBytes = 64 << 20
	// While players arrive, it may grow only by this. Their sessions then fill the gaps that earlier logins have left.
	arrivalGrowthBytes = 24 << 20
	minGCPercent       = 60
	maxGCPercent       = 250

	memoryCheckInterval = time.Second / 2
	// A server is idle if it allocates less than idleBytes between two checks.
	idleBytes = 256 << 10
	// An idle server returns its spare memory to the system, if it has allocated minReleaseBytes since it last did.
	minReleaseBytes = 8 << 20
)

// tuneGC adjusts the garbage collector to the size of the server until ctx ends.
// It does nothing if the operator has set GOGC.
func tuneGC(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	var percent int
	var lastInUse, growth uint64 = 0, arrivalGrowthBytes
	var allocatedAtLastCheck, allocatedAtLastRelease uint64
	for ctx.Err() == nil {
		metrics.Read(samples)
		inUse := samples[0].Value.Uint64() + samples[1].Value.Uint64()
		allocated := samples[2].Value.Uint64()
		// The memory in use is measured only by a collection.
		if inUse != lastInUse {
			growth = growthAfter(lastInUse, inUse)
			lastInUse = inUse
		}
		if wanted := gcPercentFor(inUse, growth); wanted != percent {
			percent = wanted
			debug.SetGCPercent(percent)
		}
		isIdle := allocated-allocatedAtLastCheck < idleBytes
		isWorthReleasing := allocated-allocatedAtLastRelease > max(minReleaseBytes, inUse/4)
		if isIdle && isWorthReleasing {
			allocatedAtLastRelease = allocated
			// FreeOSMemory collects too. Two collections are needed, because each one only halves a stack that grew
			// during a login.
			runtime.GC()
			debug.FreeOSMemory()
		}
		allocatedAtLastCheck = allocated
		if isIdle {
			await(ctx, nextCollection())
		}
		await(ctx, time.After(memoryCheckInterval))
	}
}

func growthAfter(inUseBefore, inUse uint64) uint64 {
	if inUse > inUseBefore+inUseBefore/10 {
		return arrivalGrowthBytes
	}
	return minGrowthBytes
}

// gcPercentFor rounds down to a multiple of ten, so that a small change in memory does not change the setting.
func gcPercentFor(bytesInUse, growth uint64) int {
	percent := 100 * growth / (bytesInUse + 1)
	return int(min(maxGCPercent, max(minGCPercent, percent))) / 10 * 10
}

// nextCollection returns a channel that is closed after the next garbage collection. An idle server waits for it
// instead of polling. Go forces a collection every two minutes, so the wait is never longer than that.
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
