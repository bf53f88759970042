package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/container-storage-interface/spec/lib/go/csi"
	"google.golang.org/grpc"
	registration "k8s.io/kubelet/pkg/apis/pluginregistration/v1"
)

// plugin mounts the disks that are attached to one node, for its kubelet.
type plugin struct {
	csi.UnimplementedNodeServer
	registration.UnimplementedRegistrationServer
	store
	node, socket string
}

// runPlugin serves both CSI and the kubelet's registration, on one socket in the folder that the kubelet watches.
func runPlugin(disks store, node, kubeletFolder string) error {
	p := &plugin{store: disks, node: node, socket: filepath.Join(kubeletFolder, "plugins_registry", "disks.sock")}
	if err := errors.Join(os.MkdirAll(filepath.Dir(p.socket), 0o750), os.RemoveAll(p.socket)); err != nil { //nolint:gosec // The cluster's scripts name the folder.
		return err
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "unix", p.socket)
	if err != nil {
		return err
	}
	server := grpc.NewServer()
	csi.RegisterNodeServer(server, p)
	registration.RegisterRegistrationServer(server, p)
	return server.Serve(listener)
}

func (p *plugin) GetInfo(context.Context, *registration.InfoRequest) (*registration.PluginInfo, error) {
	return &registration.PluginInfo{Type: registration.CSIPlugin, Name: driverName, Endpoint: p.socket, SupportedVersions: []string{"1.0.0"}}, nil
}

func (*plugin) NotifyRegistrationStatus(context.Context, *registration.RegistrationStatus) (*registration.RegistrationStatusResponse, error) {
	return &registration.RegistrationStatusResponse{}, nil
}

func (p *plugin) NodeGetInfo(context.Context, *csi.NodeGetInfoRequest) (*csi.NodeGetInfoResponse, error) {
	return &csi.NodeGetInfoResponse{NodeId: p.node}, nil
}

func (*plugin) NodeGetCapabilities(context.Context, *csi.NodeGetCapabilitiesRequest) (*csi.NodeGetCapabilitiesResponse, error) {
	return &csi.NodeGetCapabilitiesResponse{}, nil
}

func (p *plugin) NodePublishVolume(ctx context.Context, request *csi.NodePublishVolumeRequest) (*csi.NodePublishVolumeResponse, error) {
	target, options := request.GetTargetPath(), "bind"
	if request.GetReadonly() {
		options += ",ro"
	}
	if err := errors.Join(unmount(ctx, target), os.MkdirAll(target, 0o750)); err != nil {
		return nil, err
	}
	return &csi.NodePublishVolumeResponse{}, run(ctx, "mount", "--options", options, p.attached(request.GetVolumeId(), p.node), target)
}

func (*plugin) NodeUnpublishVolume(ctx context.Context, request *csi.NodeUnpublishVolumeRequest) (*csi.NodeUnpublishVolumeResponse, error) {
	return &csi.NodeUnpublishVolumeResponse{}, unmount(ctx, request.GetTargetPath())
}

// unmount removes a mount and its folder, if they are there.
func unmount(ctx context.Context, target string) error {
	if !exists(target) {
		return nil
	}
	unmountErr := run(ctx, "umount", target)
	if err := os.Remove(target); err != nil {
		return errors.Join(unmountErr, err)
	}
	return nil
}

func run(ctx context.Context, program string, args ...string) error {
	if output, err := exec.CommandContext(ctx, program, args...).CombinedOutput(); err != nil { //nolint:gosec // Each caller names its program.
		return fmt.Errorf("%w: %s", err, strings.TrimSpace(string(output)))
	}
	return nil
}
