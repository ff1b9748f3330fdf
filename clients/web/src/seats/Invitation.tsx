import { ExternalLink } from "lucide-preact";
import type { Invitation, Role } from "../net/protocol";
import { CopyField } from "../ui/CopyField";
import { Dialog } from "../ui/Dialog";

const THIS_MACHINE = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/;

/** A seat's link, as a QR code and as text. */
export function InvitationDialog({
  name,
  invitation,
  seatRole,
}: {
  name: string;
  invitation: Invitation;
  seatRole?: Role;
}) {
  const { link, qr } = invitation;
  return (
    <Dialog title={`Link for ${name}`}>
      <img class="qr" src={qr} alt={`QR code of the link for ${name}`} />
      <CopyField
        label="Link"
        value={link}
        hint="Whoever has this link has the seat. It is shown only now, but you can make another."
      />
      {seatRole === "spectator" && (
        <CopyField
          label="Stream overlay"
          value={`${link}&view=overlay`}
          hint="The same on a transparent background, for a browser source."
        />
      )}
      {THIS_MACHINE.test(link) && (
        <p class="caution">
          This link works only on this computer. For phones in the room, start the server with <code>--lan</code>.
        </p>
      )}
      <a class="button" href={link} target="_blank" rel="noreferrer">
        <ExternalLink aria-hidden /> Open in a new tab
      </a>
    </Dialog>
  );
}
