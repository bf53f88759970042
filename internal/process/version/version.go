// Package version holds the version that the linker stamps into each program.
package version

// Version is set by the Makefile and the Dockerfile.
var Version = "devel"
