"""What the person who runs the bot uses: backups, the doctor, logs and retention."""
