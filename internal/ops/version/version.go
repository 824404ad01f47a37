// Package version says which build of the server this is. The mud command and the server call it.
package version

import "runtime/debug"

// release is set by the linker when a release is built.
var release string

// String returns the number of the release, or else the module version that Go recorded, or else "devel".
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
