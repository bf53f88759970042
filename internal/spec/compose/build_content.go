package compose

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/internal/spec/content"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// This file fills {{content}} in the names of the images that are built.

// fillContent completes a build's name. bases holds the builds that it starts from, which have theirs, by the name of the context.
func (c *converter) fillContent(build *Build, bases map[string]*Build) error {
	if !placeholder.UsesContent(build.Image) {
		return nil
	}
	at := build.owners[0].at("build")
	hash, suffix, err := c.repository.Hash(c.contentOf(build, bases), c.OnlyBuilds)
	if uncommitted, is := errors.AsType[*content.UncommittedError](err); is {
		return c.errorAt(at, "{{content}} names what is committed, but the builder would get %v. Or name the images with {{sha}}", uncommitted)
	} else if err != nil {
		return c.errorAt(at, "{{content}} cannot be computed: %v", err)
	}
	if hash.Unknown != "" {
		c.note(at, "it is built again for every commit, since %s", hash.Unknown)
	}
	build.content, build.FollowsCommit = hash.Text+suffix, hash.Unknown != ""
	if suffix == "" {
		build.Committed = hash.Inputs
	}
	for _, base := range bases {
		build.FollowsCommit = build.FollowsCommit || base.FollowsCommit
	}
	build.Image = placeholder.FillContent(build.Image, build.content)
	return nil
}

func (c *converter) contentOf(build *Build, bases map[string]*Build) content.Build {
	read := content.Build{
		Context: build.Context, Dockerfile: build.Dockerfile, Inline: build.Inline, Target: build.Target, Platform: build.Platform, Args: build.Args, SSH: build.SSH,
		Folders: map[string]string{}, Images: map[string]string{}, Secrets: map[string]string{}, Service: build.owners[0].Name,
	}
	if build.Remote {
		read.Unknown = "its context is not in the repository"
	}
	for _, name := range slices.Sorted(maps.Keys(build.Contexts)) {
		switch context := build.Contexts[name]; {
		case bases[name] != nil: // Not its name, since CI and the cluster may know the registry by different hosts.
			read.Images[name] = bases[name].content
		case strings.HasPrefix(context, imageContext):
			read.Images[name] = context
		case remoteContext.MatchString(context):
			read.Unknown = fmt.Sprintf("its context %s is not in the repository", name)
		default:
			read.Folders[name] = context
		}
	}
	for id, secret := range build.Secrets {
		read.Secrets[id] = secret.File
	}
	for _, source := range build.dockerfile.Sources {
		if name := path.Join(build.Context, source); fs.ValidPath(name) {
			read.Copied = append(read.Copied, name)
		}
	}
	if keys := slices.Sorted(maps.Keys(build.fromVariables)); len(keys) > 0 {
		read.Unknown = fmt.Sprintf("its %s comes from a variable, to which CI may give any value. To spare those builds, write the value itself, as in compose.preview.yaml", keys[0])
	}
	return read
}

// buildKeysWithVariables gives the text of each key of a service's build that the environment can set. The plugin and a source have different
// variables and cannot see each other's. So this goes by the text of the files, and not by whether a variable has a value.
func (c *converter) buildKeysWithVariables(s *service) map[string]string {
	keys, extended := map[string]string{}, sets.New[string]()
	var visit func(document yamldoc.Document, service string, overrides bool)
	visit = func(document yamldoc.Document, service string, overrides bool) {
		node := yamldoc.Get(yamldoc.Get(document.Root, "services"), service)
		base := yamldoc.Resolve(yamldoc.Get(node, "extends"))
		if named := yamldoc.Get(base, "service"); named != nil {
			base = yamldoc.Resolve(named)
		}
		if base != nil && !extended.Has(base.Value) {
			extended.Insert(base.Value)
			for _, other := range c.documents() {
				visit(other, base.Value, false)
			}
		}
		for key, text := range buildKeysOf(node) {
			if hasVariable(text) {
				keys[key] = text
			} else if overrides {
				delete(keys, key)
			}
		}
	}
	for _, document := range c.imported {
		visit(document, s.Name, false)
	}
	for _, source := range c.sources {
		for _, document := range source.documents {
			visit(document, s.Name, true)
		}
	}
	for _, document := range c.documents() {
		for _, use := range s.Build.Secrets {
			if file := yamldoc.Get(yamldoc.Get(yamldoc.Get(document.Root, "secrets"), use.Source), "file"); file != nil && hasVariable(file.Value) {
				keys["secret "+use.Source] = file.Value
			}
		}
	}
	return keys
}

// buildKeysOf gives the text of each key of a service that changes its image.
func buildKeysOf(service *yaml.Node) map[string]string {
	keys := map[string]string{}
	read := func(key string, node *yaml.Node) {
		if node = yamldoc.Resolve(node); node != nil && node.Kind == yaml.ScalarNode {
			keys[key] = node.Value
		}
	}
	build := yamldoc.Get(service, "build")
	read("platform", yamldoc.Get(service, "platform"))
	read("context", build)
	for _, key := range []string{"context", "dockerfile", "dockerfile_inline", "target"} {
		read(key, yamldoc.Get(build, key))
	}
	// An argument with no value takes the variable of its own name.
	for key, word := range map[string]string{"args": "argument ", "additional_contexts": "context "} {
		for name, value := range yamldoc.Pairs(yamldoc.Get(build, key)) {
			if keys[word+name.Value] = value.Value; yamldoc.IsNull(value) {
				keys[word+name.Value] = "${" + name.Value + "}"
			}
		}
		for _, entry := range yamldoc.Entries(yamldoc.Get(build, key)) {
			name, value, hasValue := strings.Cut(yamldoc.Resolve(entry).Value, "=")
			if keys[word+name] = value; !hasValue || hasVariable(name) {
				keys[word+name] = "${" + name + "}" + value
			}
		}
	}
	return keys
}

var startOfVariable = regexp.MustCompile(`\$[{\w]`)

func hasVariable(text string) bool {
	return startOfVariable.MatchString(strings.ReplaceAll(text, "$$", ""))
}
