"""The address at which a phone can reach this machine."""

import fcntl
import socket

_SIOCGIFADDR = 0x8915
_NOT_FOR_PHONES = ("lo", "docker", "br-", "veth", "virbr", "tun", "tailscale")


def join_url(host: str, port: int) -> str:
    if host in ("", "0.0.0.0", "::"):
        host = _lan_address() or "127.0.0.1"
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}/" if port == 80 else f"http://{host}:{port}/"


def _lan_address() -> str | None:
    """Asks the interfaces, Wi-Fi first: a dacha's hotspot has neither DNS nor a default route to ask."""
    try:
        names = [name for _, name in socket.if_nameindex() if not name.startswith(_NOT_FOR_PHONES)]
    except OSError:
        return None
    for name in sorted(names, key=lambda name: not name.startswith("w")):
        try:
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
                return socket.inet_ntoa(fcntl.ioctl(probe, _SIOCGIFADDR, name.encode().ljust(40, b"\0"))[20:24])
        except OSError:
            continue
    return None
