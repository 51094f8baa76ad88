"""Where the phones can reach this computer, and the certificate that their browsers need."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from tempfile import TemporaryDirectory

import ifaddr
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from referee.base.errors import RefereeError
from referee.base.wording import phrase

# In the order that home routers use them. VPNs and virtual machines favour the last two.
HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_LASTS = timedelta(days=2)


def home_address(given: str | None = None) -> IPv4Address:
    """Never one that the internet can reach."""
    adapters = ifaddr.get_adapters()
    own = [IPv4Address(each.ip) for adapter in adapters for each in adapter.ips if each.is_IPv4]
    at_home = [address for network in HOME_NETWORKS for address in own if address in network]
    if given is None and at_home:
        return at_home[0]
    if given is None:
        raise RefereeError(
            phrase("This computer is on no home network. Join the same Wi-Fi as the phones.")
        )
    allowed = {str(each): each for each in (*at_home, *(a for a in own if a.is_loopback))}
    if given not in allowed:
        raise RefereeError(f"--phone-address must be one of this computer's: {', '.join(allowed)}.")
    return allowed[given]


@contextmanager
def certificate(address: IPv4Address) -> Iterator[Path]:
    """A new key and its own certificate, in a file that is there only until they are loaded."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Referee")])
    serial = x509.random_serial_number()
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), serial)
        .not_valid_before(now - _LASTS)
        .not_valid_after(now + _LASTS)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(address)]), critical=False)
        # iOS takes none without this.
        .add_extension(
            x509.ExtendedKeyUsage([x509.oid.ExtendedKeyUsageOID.SERVER_AUTH]), critical=False
        )
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    with TemporaryDirectory() as folder:
        path = Path(folder, "referee.pem")
        path.write_bytes(secret + signed.public_bytes(pem))
        yield path
